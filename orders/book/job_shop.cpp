// The OR-Library's format: `jobs machines`, then for each job a line of `machine time` pairs.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "orders/book/book_file.hpp"
#include "spec/format/files.hpp"

namespace floorproof::orders {
namespace {

constexpr std::string_view separators = " \t\r,;";

struct ShopWord {
  std::string_view text;
  std::size_t column = 0;

  std::optional<double> value() const {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_number =
        error == std::errc{} && end == text.data() + text.size() && std::isfinite(number);
    return is_number ? std::optional{number} : std::nullopt;
  }
};

class ShopReader {
 public:
  ShopReader(const std::string& file_name, std::string_view text)
      : file_name_{file_name}, rest_{text} {}

  Book read() {
    // The library puts a name and a description above each instance.
    while (next_line() && (words_.size() != 2 || !words_[0].value() || !words_[1].value()))
      if (std::ranges::all_of(words_,
                              [](const ShopWord& word) { return word.value().has_value(); }))
        fail(words_[0], "the first line of numbers must be two: the jobs and the machines");
    if (words_.empty())
      throw BadInput{printable(file_name_) +
                     ": this is neither an order book, which is JSON, nor a job shop, which starts "
                     "with its numbers of jobs and machines"};
    const std::int64_t jobs = whole(words_[0], 1, limits::operations, "the number of jobs");
    machines_ = whole(words_[1], 1, limits::operations, "the number of machines");
    bool are_all_flexible = true;
    for (std::int64_t job = 0; job < jobs; ++job) {
      if (!next_line()) fail({}, fmt::format("the file ends after {} of its {} jobs", job, jobs));
      are_all_flexible = are_all_flexible && is_flexible_job();
      add_job();
    }
    if (are_all_flexible && has_repeat_)
      fail({},
           "this looks like a flexible job shop, whose operations have a choice of machines. "
           "Write it as an order book, with a process that each of them has");
    while (next_line())
      if (words_[0].value())
        fail(words_[0],
             fmt::format("there is more after the last of the {} jobs; a file holds one instance",
                         jobs));
    add_machines();
    return std::move(book_);
  }

 private:
  [[noreturn]] void fail(const ShopWord& word, const std::string& cause) const {
    throw BadInput{
        fmt::format("{}:{}:{}: {}", printable(file_name_), line_, word.column + 1, cause)};
  }

  /// Passes over blank lines, and what follows a `#`.
  bool next_line() {
    for (words_.clear(); words_.empty() && !rest_.empty(); ++line_) {
      std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
      rest_.remove_prefix(line.size());
      rest_.remove_prefix(std::min<std::size_t>(rest_.starts_with("\r\n") ? 2 : 1, rest_.size()));
      line = line.substr(0, line.find('#'));
      for (std::size_t at = line.find_first_not_of(separators); at != std::string_view::npos;) {
        const std::size_t end = line.find_first_of(separators, at);
        words_.push_back({line.substr(at, end - at), at});
        at = line.find_first_not_of(separators, end);
      }
    }
    return !words_.empty();
  }

  double within(const ShopWord& word, std::int64_t lowest, std::int64_t highest,
                std::string_view what) const {
    const std::optional<double> value = word.value();
    if (!value || *value < static_cast<double>(lowest) || *value > static_cast<double>(highest))
      fail(word, fmt::format("{} must be from {} to {}, and this is {}", what, lowest, highest,
                             quote(word.text.substr(0, 40))));
    return *value;
  }

  std::int64_t whole(const ShopWord& word, std::int64_t lowest, std::int64_t highest,
                     std::string_view what) const {
    const double value = within(word, lowest, highest, what);
    if (std::abs(value - std::round(value)) > 1e-6)
      fail(word, std::string{what} + " must be whole");
    return std::llround(value);
  }

  /// A count of operations, and for each a count of machines, with a machine and a time for each.
  bool is_flexible_job() const {
    const auto count_at = [&](std::size_t place) {
      const double count = place < words_.size() ? words_[place].value().value_or(0) : 0;
      return count >= 1 && count <= static_cast<double>(words_.size())
                 ? static_cast<std::size_t>(count)
                 : 0;
    };
    std::size_t place = 1;
    for (std::size_t operations = count_at(0); operations > 0; --operations) {
      if (count_at(place) == 0) return false;
      place += 1 + 2 * count_at(place);
    }
    return place == words_.size();
  }

  void add_job() {
    if (std::ssize(words_) != 2 * machines_)
      fail(words_.back(), fmt::format("a job is a machine and a time for each of the {} machines, "
                                      "so {} numbers, and this line has {}",
                                      machines_, 2 * machines_, words_.size()));
    if (std::ssize(book_.operations) + machines_ > limits::operations)
      fail(words_[0], fmt::format("this comes to more than {} operations", limits::operations));
    const OrderId order = book_.orders.add({fmt::format("job {}", book_.orders.size())});
    std::set<std::int64_t> visited;
    for (std::size_t step = 0; 2 * step < words_.size(); ++step) {
      // Some files count their machines from 1, but none has both the first and one too many.
      const std::int64_t machine = whole(words_[2 * step], highest_ == machines_ ? 1 : 0,
                                         lowest_ == 0 ? machines_ - 1 : machines_, "a machine");
      has_repeat_ = !visited.insert(machine).second || has_repeat_;
      lowest_ = std::min(lowest_, machine);
      highest_ = std::max(highest_, machine);
      const double time = within(words_[2 * step + 1], 0, limits::seconds, "a time");
      Operation operation{std::to_string(step), order, id_at<SkillId>(machine),
                          Microseconds{std::llround(time * million)}};
      if (step > 0) operation.after = {id_at<OperationId>(book_.operations.size() - 1)};
      book_.operations.push_back(std::move(operation));
    }
  }

  void add_machines() {
    const std::int64_t first = highest_ == machines_ ? 1 : 0;
    for (std::int64_t machine = 0; machine < first + machines_; ++machine) {
      const SkillId process = book_.processes.add({fmt::format("process {}", machine)});
      if (machine >= first)
        book_.machines.push_back({fmt::format("machine {}", machine), {{process}}});
    }
    book_.bins.push_back({"store"});
  }

  const std::string& file_name_;
  std::string_view rest_;
  std::size_t line_ = 0;
  std::vector<ShopWord> words_;
  std::int64_t machines_ = 0;
  std::int64_t lowest_ = limits::operations;
  std::int64_t highest_ = 0;
  /// Some job visits a machine twice, which none does in the library's own files.
  bool has_repeat_ = false;
  Book book_;
};

}  // namespace

Book parse_job_shop(const std::string& file_name, std::string_view text) {
  return ShopReader{file_name, text}.read();
}

}  // namespace floorproof::orders
