#include "spec/format/mistakes.hpp"

#include <algorithm>

namespace floorproof {

static std::string message_of(const std::vector<Mistake>& mistakes) {
  std::string message;
  for (const auto& [where, cause] : mistakes)
    message.append(message.empty() ? "" : "\n")
        .append(where)
        .append(where.empty() ? "" : ": ")
        .append(cause);
  return message;
}

BadInput::BadInput(std::vector<Mistake> all)
    : std::runtime_error{message_of(all)}, mistakes{std::move(all)} {}

void Mistakes::add(const BadInput& error) {
  constexpr std::size_t most = 1'000;
  for (const Mistake& mistake : error.mistakes)
    if (all_.size() < most && std::ranges::find(all_, mistake) == all_.end())
      all_.push_back(mistake);
  if (all_.size() < most) return;
  all_.push_back({"", "there may be more mistakes after these"});
  raise();
}

void Mistakes::raise() const {
  if (!all_.empty()) throw BadInput{all_};
}

}  // namespace floorproof
