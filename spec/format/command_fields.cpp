#include "spec/format/field_values.hpp"

namespace floorproof {
namespace {

/// What a member holds when its key is there. An optional member is empty when it is not.
template <class T>
struct Given : std::type_identity<T> {};
template <class T>
struct Given<std::optional<T>> : std::type_identity<T> {};

/// The field that these members lead to, from the command `C`.
template <class T, class C, class First, class... Rest>
CommandField field_with(const FieldValue<T>& value, std::string_view key, Presence presence,
                        std::string_view about, First C::*first, Rest... rest) {
  const auto in = [=](auto& command) -> auto& {
    return ((std::get<C>(command).*first).*....*rest);
  };
  using Member = std::remove_cvref_t<decltype(in(std::declval<Command&>()))>;
  Json schema = value.schema;
  if (!about.empty()) schema.add("description", about);
  return {key,
          presence,
          schema,
          [=](const Node& node, const Reading& reading, Command& command) {
            in(command) = Member{value.read(node, reading)};
          },
          [=](const Command& command, const Catalogue& catalogue) {
            if constexpr (std::same_as<Member, T>)
              return value.write(in(command), catalogue);
            else
              return value.write(in(command).value(), catalogue);
          },
          [=](const Command& a, const Command& b) { return in(a) == in(b); }};
}

template <class C, class First, class... Rest>
CommandField field(std::string_view key, Presence presence, std::string_view about, First C::*first,
                   Rest... rest) {
  using Member = std::remove_cvref_t<decltype((std::declval<First&>().*....*rest))>;
  return field_with(plain_value<typename Given<Member>::type>(), key, presence, about, first,
                    rest...);
}

template <class C>
CommandForm with_settings(std::vector<CommandField> fields) {
  each_setting([&](std::string_view key, auto member, std::string_view about) {
    fields.push_back(field(key, Presence::optional, about, &C::settings, member));
  });
  return {C{}, std::move(fields)};
}

template <class C>
CommandField level_of() {
  return field("level", Presence::optional, "-1 is an underpass", &C::at, &Place::level);
}

template <class C>
CommandForm put_form(const std::vector<CommandField>& where) {
  CommandForm form{C{},
                   {field("kind", Presence::required, "", &C::lot, &Lot::kind),
                    field_with(number_value(&Node::amount, Amount{1}, units(limits::stock_units)),
                               "count", Presence::optional, "", &C::lot, &Lot::amount)}};
  std::get<C>(form.blank).lot.amount = one_unit;
  form.fields.insert(form.fields.end(), where.begin(), where.end());
  return form;
}

/// It is read as so many frames, and so is never written.
CommandField seconds_of_step() {
  const auto read = [](const Node& node, const Reading& reading, Command& command) {
    Step& step = std::get<Step>(command);
    const std::int64_t ticks = reading.rules.ticks_per_second;
    const Microseconds time = node.time({}, seconds(limits::step_frames / ticks));
    step.frames = (time.value * ticks + million / 2) / million;
    // The time would vanish, so it passes as one short frame.
    if (step.frames == 0 && time > Microseconds{}) step.frame_lengths = {time};
  };
  return {"seconds",
          Presence::alternative,
          Json::object({{"type", "number"}, {"minimum", 0}}),
          read,
          nullptr,
          [](const Command&, const Command&) { return true; }};
}

CommandForm step_form(CommandField length) {
  return {Step{},
          {std::move(length),
           field("order", Presence::optional,
                 "Processors that trade places so as to run in this order", &Step::order)}};
}

std::vector<CommandVerb> describe_verbs() {
  using enum Presence;
  return {
      {"place",
       "Builds a machine",
       {with_settings<PlaceMachine>(
           {field("type", required, "Such as dock, storage, sink or splitter", &PlaceMachine::type),
            field("name", optional, "", &PlaceMachine::name),
            field("at", required, "", &PlaceMachine::at),
            field("facing", optional, "", &PlaceMachine::facing)})}},
      {"lay",
       "Lays tiles along straight lines",
       {{Lay{},
         {field("carrier", required, "", &Lay::carrier),
          field("path", required, "Its corners", &Lay::path),
          field("facing", optional, "Of the last tile", &Lay::facing),
          field("under", optional, "Cells of the path that lie at level -1", &Lay::under)}}}},
      {"bot",
       "Adds a bot",
       {{AddBot{},
         {field("name", required, "", &AddBot::name), field("at", required, "", &AddBot::at)}}}},
      {"remove",
       "Removes a machine, a tile or a bot",
       {{RemoveNamed{}, {field("name", alternative, "", &RemoveNamed::name)}},
        {RemoveAt{},
         {field("at", alternative, "", &RemoveAt::at, &Place::cell), level_of<RemoveAt>()}}}},
      {"flip",
       "Reverses a run",
       {{Flip{}, {field("at", required, "", &Flip::at, &Place::cell), level_of<Flip>()}}}},
      {"set",
       "Changes a machine's settings",
       {with_settings<SetMachine>({field("name", required, "", &SetMachine::name)})}},
      {"supply",
       "Sets the floor's supply of a kind",
       {{SetSupply{},
         {field("kind", required, "", &SetSupply::kind),
          field_with(number_value(&Node::amount, {}, units(limits::supply_per_minute)),
                     "per_minute", required, "", &SetSupply::per_minute)}}}},
      {"put",
       "Puts something in a machine, on a belt or on the ground",
       {put_form<PutIn>({field("in", alternative, "A machine's name", &PutIn::name)}),
        put_form<PutAt>({field("at", alternative, "", &PutAt::at, &Place::cell), level_of<PutAt>(),
                         field_with(number_value(&Node::length, {}, cell_length), "offset_cm",
                                    optional, "", &PutAt::offset)})}},
      {"clear", "Destroys all that is built", {{Clear{}}}},
      {"reload", "Saves, clears and loads; contents are lost", {{Reload{}}}},
      {"step",
       "Lets time pass",
       {step_form(field_with(whole_value<std::int64_t>(0, limits::step_frames), "frames",
                             alternative, "", &Step::frames)),
        step_form(seconds_of_step()),
        step_form(field_with(
            list_value(number_value(&Node::time, {}, seconds(limits::frame_seconds))),
            "frame_seconds", alternative, "The length of each frame", &Step::frame_lengths))}}};
}

}  // namespace

const std::vector<CommandVerb>& command_verbs() {
  static const std::vector<CommandVerb> verbs = describe_verbs();
  return verbs;
}

}  // namespace floorproof
