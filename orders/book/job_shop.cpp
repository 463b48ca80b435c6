// Job shops in the layouts that they are published in. Each starts with `jobs machines`.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "orders/book/book_file.hpp"
#include "orders/book/shop_text.hpp"
#include "spec/format/files.hpp"
#include "spec/format/node.hpp"

namespace floorproof::orders {
namespace {

constexpr auto layout_descriptions =
    word_list("a job shop in the OR-Library's layout", "a job shop in Taillard's layout",
              "a flexible job shop");

struct ShopMistake : std::runtime_error {
  ShopMistake(const ShopWord& word, const std::string& cause)
      : std::runtime_error{cause}, line{word.line}, column{word.column} {}
  std::size_t line;
  std::size_t column;
};

class ShopReader {
 public:
  /// The first line has the numbers of jobs and machines.
  explicit ShopReader(std::span<const ShopLine> lines) : lines_{lines} {}

  Book read(ShopLayout layout) {
    const ShopLine& head = lines_.front();
    // Taillard adds his seeds and bounds, and a flexible shop its mean number of choices.
    constexpr std::array<std::size_t, 3> most_numbers{2, 6, 3};
    if (head.size() < 2 || head.size() > most_numbers[number(layout)])
      throw ShopMistake{head[0],
                        "the first line of numbers must be two: the jobs and the machines"};
    jobs_ = whole(head[0], 1, limits::operations, "the number of jobs");
    machines_ = whole(head[1], 1, limits::operations, "the number of machines");
    if (layout == ShopLayout::taillard) read_tables();
    for (std::int64_t job = 0; layout != ShopLayout::taillard && job < jobs_; ++job) {
      const ShopLine& line = next_line(job);
      start_job();
      layout == ShopLayout::flexible ? read_choices(line) : read_pairs(line);
    }
    for (; next_ < lines_.size(); ++next_)
      if (lines_[next_][0].value())
        throw ShopMistake{lines_[next_][0],
                          fmt::format("there is more after the last of the {} jobs; a further "
                                      "instance needs a line `instance NAME` above it",
                                      jobs_)};
    add_machines(layout);
    return std::move(book_);
  }

 private:
  const ShopLine& next_line(std::int64_t job) {
    if (next_ == lines_.size())
      throw ShopMistake{lines_.back().back(),
                        fmt::format("the file ends after {} of its {} jobs", job, jobs_)};
    return lines_[next_++];
  }

  static double within(const ShopWord& word, std::int64_t lowest, std::int64_t highest,
                       std::string_view what) {
    const std::optional<double> value = word.value();
    if (!value || *value < static_cast<double>(lowest) || *value > static_cast<double>(highest))
      throw ShopMistake{word, fmt::format("{} must be from {} to {}, and this is {}", what, lowest,
                                          highest, quote(word.text.substr(0, 40)))};
    return *value;
  }

  static std::int64_t whole(const ShopWord& word, std::int64_t lowest, std::int64_t highest,
                            std::string_view what) {
    const double value = within(word, lowest, highest, what);
    if (std::abs(value - std::round(value)) > 1e-6)
      throw ShopMistake{word, std::string{what} + " must be whole"};
    return std::llround(value);
  }

  static Microseconds time_in(const ShopWord& word) {
    return Microseconds{std::llround(within(word, 0, limits::seconds, "a time") * million)};
  }

  /// Some files count their machines from 1, but none has both the first and one too many.
  std::int64_t machine_in(const ShopWord& word) {
    const std::int64_t machine = whole(word, highest_ == machines_ ? 1 : 0,
                                       lowest_ == 0 ? machines_ - 1 : machines_, "a machine");
    lowest_ = std::min(lowest_, machine);
    highest_ = std::max(highest_, machine);
    return machine;
  }

  void start_job() { book_.orders.push_back({fmt::format("job {}", book_.orders.size())}); }

  void add_operation(const ShopWord& word, std::size_t step, SkillId process, Microseconds time) {
    if (std::ssize(book_.operations) == limits::operations)
      throw ShopMistake{word,
                        fmt::format("this comes to more than {} operations", limits::operations)};
    Operation operation{std::to_string(step), id_at<OrderId>(book_.orders.size() - 1), process,
                        time};
    if (step > 0) operation.after = {id_at<OperationId>(book_.operations.size() - 1)};
    book_.operations.push_back(std::move(operation));
  }

  void read_pairs(const ShopLine& line) {
    if (std::ssize(line) != 2 * machines_)
      throw ShopMistake{line.back(), fmt::format("a job is a machine and a time for each of the {} "
                                                 "machines, so {} numbers, and this line has {}",
                                                 machines_, 2 * machines_, line.size())};
    for (std::size_t step = 0; 2 * step < line.size(); ++step) {
      const auto process = id_at<SkillId>(machine_in(line[2 * step]));
      add_operation(line[0], step, process, time_in(line[2 * step + 1]));
    }
  }

  /// A row for each job, under a heading that may be left out.
  std::vector<const ShopLine*> read_table(std::string_view heading) {
    if (next_ < lines_.size() && !lines_[next_][0].value())
      if (const ShopWord& word = lines_[next_++][0]; !same_word(word.text, heading))
        throw ShopMistake{
            word, same_word(word.text, "processing")
                      ? "this is one of Taillard's flow shops or open shops, and no job shop"
                      : fmt::format("expected the heading {}", quote(heading))};
    std::vector<const ShopLine*> rows;
    while (std::ssize(rows) < jobs_)
      if (const ShopLine& row = *rows.emplace_back(&next_line(std::ssize(rows)));
          std::ssize(row) != machines_)
        throw ShopMistake{
            row.back(),
            fmt::format("a row of {} has a number for each of the {} machines, and this has {}",
                        quote(heading), machines_, row.size())};
    return rows;
  }

  void read_tables() {
    const std::vector<const ShopLine*> times = read_table("Times");
    const std::vector<const ShopLine*> machines = read_table("Machines");
    for (std::size_t job = 0; job < times.size(); ++job) {
      start_job();
      for (std::size_t step = 0; step < times[job]->size(); ++step) {
        const ShopWord& time = (*times[job])[step];
        add_operation(time, step, id_at<SkillId>(machine_in((*machines[job])[step])),
                      time_in(time));
      }
    }
  }

  /// A count of operations, and for each a count of machines, with a machine and a time for each.
  /// An operation is a process of its own, and its time for work remaining is their mean.
  void read_choices(const ShopLine& line) {
    std::size_t place = 0;
    const auto next_word = [&]() -> const ShopWord& {
      if (place == line.size())
        throw ShopMistake{line.back(), "this job ends before its last operation does"};
      return line[place++];
    };
    const std::int64_t operations =
        whole(next_word(), 1, limits::operations, "a job's number of operations");
    for (std::int64_t step = 0; step < operations; ++step) {
      const SkillId process =
          book_.processes.add({fmt::format("{} operation {}", book_.orders.back().name, step)});
      const std::int64_t choices =
          whole(next_word(), 1, machines_, "an operation's number of machines");
      Microseconds sum;
      for (std::int64_t choice = 0; choice < choices; ++choice) {
        const ShopWord& word = next_word();
        std::vector<Skill>& skills = skills_[machine_in(word)];
        if (!skills.empty() && skills.back().process == process)
          throw ShopMistake{word, "this operation lists that machine twice"};
        sum += skills.emplace_back(Skill{process, normal_speed, time_in(next_word())}).time.value();
      }
      add_operation(line[0], static_cast<std::size_t>(step), process,
                    Microseconds{sum.value / choices});
    }
    if (place < line.size())
      throw ShopMistake{line[place], "there is more after this job's last operation"};
  }

  void add_machines(ShopLayout layout) {
    const bool is_flexible = layout == ShopLayout::flexible;
    const std::int64_t first = highest_ == machines_ || (is_flexible && lowest_ > 0) ? 1 : 0;
    for (std::int64_t machine = 0; machine < first + machines_; ++machine) {
      if (!is_flexible)
        skills_[machine] = {{book_.processes.add({fmt::format("process {}", machine)})}};
      if (machine >= first)
        book_.machines.push_back({fmt::format("machine {}", machine), skills_[machine]});
    }
    book_.bins.push_back({"store"});
  }

  std::span<const ShopLine> lines_;
  std::size_t next_ = 1;
  std::int64_t jobs_ = 0;
  std::int64_t machines_ = 0;
  std::int64_t lowest_ = limits::operations;
  std::int64_t highest_ = 0;
  std::map<std::int64_t, std::vector<Skill>> skills_;
  Book book_;
};

}  // namespace

Book parse_job_shop(const std::string& file_name, std::string_view text, const ShopChoice& choice) {
  const std::vector<ShopLine> all = shop_lines(text);
  std::span<const ShopLine> lines = instance_in(file_name, all, choice.instance);
  // A name and a description may stand above the numbers.
  lines = {std::ranges::find_if(lines, is_all_numbers), lines.end()};
  if (lines.empty())
    throw BadInput{printable(file_name) +
                   ": this is neither an order book, which is JSON, nor a job shop, which starts "
                   "with its numbers of jobs and machines"};
  std::optional<ShopLayout> only = choice.layout;
  if (!only && folded(file_name).ends_with(".fjs")) only = ShopLayout::flexible;

  std::optional<std::pair<ShopLayout, Book>> found;
  std::optional<ShopMistake> furthest;
  for (const ShopLayout layout : every<ShopLayout>()) {
    if (only && layout != *only) continue;
    try {
      Book book = ShopReader{lines}.read(layout);
      if (found)
        throw BadInput{
            fmt::format("{} could be {} or {}; say which with --layout {} or --layout {}",
                        printable(file_name), layout_descriptions[number(found->first)],
                        layout_descriptions[number(layout)], word(found->first), word(layout))};
      found.emplace(layout, std::move(book));
    } catch (const ShopMistake& mistake) {
      if (!furthest || furthest->line < mistake.line) furthest = mistake;
    }
  }
  if (found) return std::move(found->second);
  throw BadInput{fmt::format("{}:{}:{}: {}", printable(file_name), furthest.value().line,
                             furthest.value().column, furthest.value().what())};
}

}  // namespace floorproof::orders
