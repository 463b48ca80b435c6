#include "oracle/process/dialogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "spec/data/words.hpp"

namespace floorproof::oracle {
namespace {

constexpr std::size_t most_bytes_a_reply = std::size_t{64} << 20U;
constexpr std::size_t errors_kept = 4096;

}  // namespace

bool Dialogue::take_reply() {
  using Sort = SortedLine::Sort;
  std::string& unread = child_.output();
  constexpr std::size_t shown = 200;
  if (unread.starts_with("\xFF\xFE"))
    give_up(Breakage::bad_output, "wrote UTF-16, and its output must be UTF-8");
  std::size_t start = 0;
  for (std::size_t end = unread.find('\n', scanned_); end != std::string::npos;
       end = unread.find('\n', start)) {
    const std::string_view line = std::string_view{unread}.substr(start, end - start);
    start = end + 1;
    SortedLine sorted = sorter_.sort(line);
    if (sorted.sort == Sort::reply || sorted.sort == Sort::damaged) {
      reply_ = std::move(sorted.text);
      passed_over_.clear();
      unread.erase(0, start);
      scanned_ = 0;
      return true;
    }
    has_started_ = has_started_ || sorted.sort != Sort::log;
    if (sorted.sort == Sort::doubtful || (line.starts_with('{') && !mentions_key(line, "message")))
      passed_over_ = line.substr(0, shown);
  }
  unread.erase(0, start);
  scanned_ = unread.size();
  return false;
}

std::string Dialogue::hint() const {
  if (passed_over_.empty()) return "Does it flush each line?";
  return R"(A reply is one line of JSON with "ok", behind nothing but Unreal's log prefix, so )"
         "this was passed over: " +
         printable(passed_over_);
}

void Dialogue::give_up(Breakage how, const std::string& what) {
  child_.kill();
  EngineBroke broke{what};
  broke.how = how;
  throw EngineBroke{broke};
}

std::string Dialogue::errors() {
  child_.kill();
  const std::string& text = child_.errors();
  return text.substr(text.size() - std::min(text.size(), errors_kept));
}

std::size_t Dialogue::receive() {
  using std::chrono::milliseconds;
  if (child_.has_closed_output()) {
    const std::string how = child_.ending(milliseconds{1000});
    give_up(Breakage::crashed, how.empty() ? "closed its output" : "crashed, with " + how);
  }
  std::string& errors = child_.errors();
  if (errors.size() > 4 * errors_kept) errors.erase(0, errors.size() - errors_kept);
  const std::size_t before = child_.output().size() + errors.size();
  // A process that it left behind may hold its output open.
  if (!child_.wait(milliseconds{100}))
    if (const std::string how = child_.ending({});
        !how.empty() && !child_.wait({}) && child_.output().size() + errors.size() == before)
      give_up(Breakage::crashed, "crashed, with " + how);
  return child_.output().size() + errors.size() - before;
}

std::string_view Dialogue::ask(std::string_view request, double seconds,
                               double seconds_once_started,
                               const std::function<bool()>& interrupted) {
  using Clock = std::chrono::steady_clock;
  auto since = Clock::now();
  if (take_reply())
    give_up(Breakage::flooded,
            "flooded its output: it sent a reply to no request. Does it also log each reply?");
  child_.send(std::string{request} + '\n');
  for (std::size_t received = receive(); !take_reply(); received += receive()) {
    if (received > most_bytes_a_reply)
      give_up(Breakage::flooded, fmt::format("flooded its output: over {} MiB and no reply",
                                             most_bytes_a_reply >> 20U));
    if (interrupted()) give_up(Breakage::hung, "was interrupted");
    if (has_started_ && seconds > seconds_once_started) {
      since = Clock::now();
      seconds = seconds_once_started;
    }
    if (Clock::now() - since > std::chrono::duration<double>{seconds})
      give_up(Breakage::hung, fmt::format("hung: no reply in {:g} s. {}", seconds, hint()));
  }
  if (child_.is_sending())
    give_up(Breakage::flooded, "flooded its output: it replied before it had the whole request");
  return reply_;
}

}  // namespace floorproof::oracle
