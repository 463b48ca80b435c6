// Writes what a game's floor does as a trace, for `floorproof conform --trace`.
//
// Copy this one file into your game. It needs C++17 and the standard library, and works with
// exceptions off. All text is UTF-8.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

namespace floorproof {

struct TraceCell {
  long long x = 0;
  long long y = 0;
};

/// A JSON object, a member at a time. Its keys and values are those of a floor file.
class TraceObject {
 public:
  TraceObject& text(std::string_view key, std::string_view value) {
    return json(key, quoted(value));
  }
  TraceObject& flag(std::string_view key, bool value) {
    return json(key, value ? "true" : "false");
  }
  TraceObject& number(std::string_view key, double value) { return json(key, digits(value)); }
  TraceObject& cell(std::string_view key, TraceCell at) { return json(key, pair(at)); }
  TraceObject& object(std::string_view key, const TraceObject& value) {
    return json(key, value.str());
  }

  /// Any range of TraceCell, such as a path.
  template <class Cells>
  TraceObject& cells(std::string_view key, const Cells& all) {
    std::string items;
    for (const TraceCell& at : all) append(items, pair(at));
    return json(key, '[' + items + ']');
  }

  /// Any range of text, such as kinds or recipes.
  template <class Texts>
  TraceObject& texts(std::string_view key, const Texts& all) {
    std::string items;
    for (const auto& each : all) append(items, quoted(each));
    return json(key, '[' + items + ']');
  }

  /// The value is JSON already, on one line.
  TraceObject& json(std::string_view key, std::string_view value) {
    append(members_, quoted(key) + ':' + std::string{value});
    return *this;
  }

  std::string str() const { return '{' + members_ + '}'; }

  static void append(std::string& list, const std::string& item) {
    list += (list.empty() ? "" : ",") + item;
  }

  /// In any locale. What is no number is written as text, so that the judge names it.
  static std::string digits(double value) {
    if (!std::isfinite(value)) return "\"not a number\"";
    std::array<char, 32> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr};
  }

 private:
  static std::string quoted(std::string_view value) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string out = "\"";
    for (const char letter : value) {
      const auto code = static_cast<unsigned char>(letter);
      if (code < ' ' || letter == '"' || letter == '\\')
        out += {'\\', 'u', '0', '0', hex[code / 16U], hex[code % 16U]};
      else
        out += letter;
    }
    return out + '"';
  }

  static std::string pair(TraceCell at) {
    return '[' + std::to_string(at.x) + ',' + std::to_string(at.y) + ']';
  }

  std::string members_;
};

/// The floor between two frames. Add everything of each sort that your floor has, in any order.
class StateWriter {
 public:
  explicit StateWriter(long long frame) : frame_{frame} {}

  /// `held` is by kind. A splitter is a machine too.
  void machine(std::string_view name, std::string_view type, TraceCell at,
               const TraceObject& held) {
    machines_.object(name, TraceObject{}.text("type", type).cell("at", at).object("held", held));
  }

  /// `on` is "belt", "rail" or "splitter", and `level` is -1 in an underpass. `to` is a rail
  /// stack's destination.
  void stack(std::string_view kind, std::string_view on, TraceCell at, int level, double offset_cm,
             std::string_view to = {}) {
    TraceObject stack;
    stack.text("kind", kind)
        .text("on", on)
        .cell("at", at)
        .number("level", level)
        .number("offset_cm", offset_cm);
    if (on == "rail") name_or_null(stack, "to", to);
    TraceObject::append(stacks_, stack.str());
  }

  void pile(std::string_view kind, double count, TraceCell at, bool is_placed = true) {
    TraceObject::append(piles_, TraceObject{}
                                    .text("kind", kind)
                                    .number("count", count)
                                    .cell("at", at)
                                    .flag("placed", is_placed)
                                    .str());
  }

  void bot(std::string_view name, TraceCell at, std::string_view cargo = {},
           std::string_view to = {}) {
    TraceObject bot;
    name_or_null(bot.cell("at", at), "cargo", cargo);
    name_or_null(bot, "to", to);
    bots_.object(name, bot);
  }

  TraceObject whole() const {
    return TraceObject{}
        .json("frame", std::to_string(frame_))
        .object("machines", machines_)
        .json("stacks", '[' + stacks_ + ']')
        .json("piles", '[' + piles_ + ']')
        .object("bots", bots_);
  }

 private:
  static void name_or_null(TraceObject& object, std::string_view key, std::string_view name) {
    name.empty() ? object.json(key, "null") : object.text(key, name);
  }

  long long frame_;
  TraceObject machines_;
  std::string stacks_;
  std::string piles_;
  TraceObject bots_;
};

/// Starts a command, such as `command("flip").cell("at", {3, 0})`.
inline TraceObject command(std::string_view verb) { return TraceObject{}.text("do", verb); }

/// `Log` is anything that can be called with one line, as a `const char*` with no line end.
template <class Log>
class TraceRecorder {
 public:
  explicit TraceRecorder(Log log) : log_{std::move(log)} {}

  /// `parts` is a JSON list of those that your floor has, such as `["belts"]`.
  void hello(std::string_view parts) const {
    exchange(command("hello").str(),
             reply(nullptr)
                 .json("parts", parts)
                 .json("fields", R"(["frame","machines/held","stacks","piles","bots"])"));
  }

  /// Call it when the game has carried the command out, or refused it with that code.
  void record(const TraceObject& done, const char* refusal = nullptr) const {
    request(done.str(), refusal);
  }
  /// The same for one that is JSON already.
  void request(const std::string& json, const char* refusal = nullptr) const {
    exchange(json, reply(refusal));
  }

  /// One frame of this length has passed. At a fixed tick, the states' frames are enough.
  void frame(double seconds) const {
    record(command("step").json("frame_seconds", '[' + TraceObject::digits(seconds) + ']'));
  }

  void observe(const StateWriter& state) const {
    exchange(command("observe").str(), reply(nullptr).object("state", state.whole()));
  }

 private:
  static TraceObject reply(const char* refusal) {
    TraceObject reply;
    reply.flag("ok", refusal == nullptr);
    return refusal == nullptr ? reply : reply.text("refused", refusal);
  }

  void exchange(const std::string& request, const TraceObject& reply) const {
    log_(request.c_str());
    log_(reply.str().c_str());
  }

  Log log_;
};

}  // namespace floorproof
