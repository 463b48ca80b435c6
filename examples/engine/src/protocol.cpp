#include "protocol.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "building.h"
#include "lists.h"
#include "room.h"

namespace engine {
namespace {

constexpr std::size_t most_kinds_in_setting = 16;

constexpr const char* hello_reply = R"({
  "ok": true,
  "version": "floor-engine 1.0",
  "fields": ["frame", "machines/type", "machines/at", "machines/held", "machines/consumed",
             "machines/inbound", "machines/outbound", "machines/shares", "machines/stock_shares",
             "machines/rows", "machines/run", "stacks", "piles", "bots", "networks"]})";

std::string text_of(const Json& request, const char* key) {
  return request.at(key).get<std::string>();
}

Cell cell_of(const Json& request) {
  return read_cell(request.at("at"), field_or(request, "level", 0));
}

// ---- Settings (6)

void check_setting(bool valid) {
  if (!valid) throw Refusal{"bad-setting"};
}

std::vector<std::size_t> read_recipes(const MachineType& type, const Json& names) {
  std::vector<std::size_t> on;
  for (const Json& name : names) {
    const Recipe* recipe = first_of(
        type.recipes, [&](const Recipe& each) { return each.name == name.get<std::string>(); });
    check_setting(recipe != nullptr);
    add_once(on, static_cast<std::size_t>(recipe - type.recipes.data()));
  }
  return on;
}

std::optional<std::vector<KindId>> read_kinds(const Floor& floor, const MachineType& type,
                                              const Json& names) {
  if (names.is_null()) return std::nullopt;
  check_setting(type.has_stock() && names.size() <= most_kinds_in_setting);
  std::vector<KindId> kinds;
  for (const Json& name : names) {
    const KindId kind = floor.catalogue.kind_named(name.get<std::string>());
    if (stock_holds_form(floor, type, kind)) add_once(kinds, kind);  // 4.4, "Which forms".
  }
  return kinds;
}

// Works on a copy, so that a refusal leaves the machine as it was.
Settings read_settings(const Floor& floor, const MachineType& type, Settings settings,
                       const Json& request) {
  if (const Json& names = field(request, "recipes"); !names.is_null()) {
    settings.recipes = read_recipes(type, names);
  }
  if (request.contains("kinds")) settings.kinds = read_kinds(floor, type, request.at("kinds"));
  settings.priority = field_or(request, "priority", settings.priority);
  settings.bots = field_or(request, "bots", settings.bots);
  settings.sweep = field_or(request, "sweep", settings.sweep);
  check_setting(!settings.sweep || type.sweeps);
  if (request.contains("priority_side")) {
    const Json& side = request.at("priority_side");
    check_setting(side.is_null() || type.splits);
    settings.priority_side = side.is_null() ? std::nullopt : std::optional(read_side(side));
  }
  return settings;
}

// ---- Commands

void do_place(Floor& floor, const Json& request) {
  const MachineType& type = floor.catalogue.type_named(text_of(request, "type"));
  place_machine(floor, type, read_cell(request.at("at")), read_side(field(request, "facing")),
                field_or(request, "name", std::string()),
                read_settings(floor, type, starting_settings(type), request));
}

Carrier read_carrier(const std::string& name) {
  if (name == "belt") return Carrier::Belt;
  if (name == "rail") return Carrier::Rail;
  if (name == "pipe") return Carrier::Pipe;
  throw std::invalid_argument("unknown carrier: " + name);
}

void do_lay(Floor& floor, const Json& request) {
  Path path;
  path.carrier = read_carrier(text_of(request, "carrier"));
  for (const Json& corner : field(request, "path")) path.corners.push_back(read_cell(corner));
  for (const Json& cell : field(request, "under")) path.under.push_back(read_cell(cell));
  if (!field(request, "facing").is_null()) path.facing = read_side(request.at("facing"));
  lay_path(floor, path);
}

void do_bot(Floor& floor, const Json& request) {
  add_bot(floor, text_of(request, "name"), read_cell(request.at("at")));
}

void do_remove(Floor& floor, const Json& request) {
  remove_entity(floor, request.contains("name") ? entity_named(floor, text_of(request, "name"))
                                                : entity_at(floor, cell_of(request)));
}

void do_flip(Floor& floor, const Json& request) {
  flip_run(floor, entity_at(floor, cell_of(request)));
}

void do_set(Floor& floor, const Json& request) {
  const Entity machine = entity_named(floor, text_of(request, "name"));
  Settings* settings = floor.find<Settings>(machine);
  if (!settings) throw Refusal{"unknown-name"};
  *settings = read_settings(floor, floor.type_of(machine), *settings, request);
  floor.mark_changed();
}

void do_supply(Floor& floor, const Json& request) {
  set_supply(floor, floor.catalogue.kind_named(text_of(request, "kind")),
             field_or(request, "per_minute", 0.0F));
}

void do_put(Floor& floor, const Json& request) {
  const KindId kind = floor.catalogue.kind_named(text_of(request, "kind"));
  const float count = field_or(request, "count", 1.0F);
  if (request.contains("in")) {
    put_in_machine(floor, entity_named(floor, text_of(request, "in")), kind, count);
  } else {
    const float offset_cm = std::clamp(field_or(request, "offset_cm", 50.0F), 0.0F, tile_cm);
    put_at_cell(floor, cell_of(request), kind, count, offset_cm);
  }
}

void do_step(Floor& floor, const Json& request) {
  if (request.contains("frame_seconds")) {
    for (const Json& seconds : request.at("frame_seconds")) {
      run_frame(floor, std::clamp(seconds.get<float>(), 0.0F, 3600.0F));
    }
    return;
  }
  const auto frames = request.at("frames").get<std::int64_t>();
  for (std::int64_t i = 0; i < frames; ++i) run_frame(floor, floor.rules.frame_seconds);
}

void do_clear(Floor& floor, const Json& /*request*/) { clear_floor(floor); }

void do_reload(Floor& floor, const Json& /*request*/) { reload_floor(floor); }

void do_command(Floor& floor, const std::string& verb, const Json& request) {
  static const std::map<std::string, void (*)(Floor&, const Json&)> commands{
      {"place", do_place}, {"lay", do_lay},     {"bot", do_bot},       {"remove", do_remove},
      {"flip", do_flip},   {"set", do_set},     {"supply", do_supply}, {"put", do_put},
      {"step", do_step},   {"clear", do_clear}, {"reload", do_reload}};
  const auto found = commands.find(verb);
  if (found == commands.end()) throw std::invalid_argument("unknown request: " + verb);
  found->second(floor, request);
}

}  // namespace

Server::Server() { reset(Json::object()); }

void Server::reset(const Json& request) {
  auto fresh = std::make_unique<Floor>();
  fresh->rules = read_rules(field(request, "rules"));
  fresh->catalogue = read_catalogue(field(request, "catalogue"), fresh->rules);
  floor_ = std::move(fresh);
}

Json Server::handle(const Json& request) {
  const std::string verb = text_of(request, "do");
  if (verb == "hello") return Json::parse(hello_reply);
  Json reply;
  reply["ok"] = true;
  if (verb == "reset") {
    reset(request);
  } else if (verb == "observe") {
    reply["state"] = observe(*floor_);
  } else {
    do_command(*floor_, verb, request);
  }
  return reply;
}

std::string Server::answer(const std::string& line) {
  Json reply;
  reply["ok"] = false;
  try {
    reply = handle(Json::parse(line));
  } catch (const Refusal& refusal) {
    reply["refused"] = refusal.code;
  } catch (const std::exception& error) {
    reply["error"] = error.what();
  }
  // A parse error quotes the line, which need not be UTF-8.
  return reply.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace engine
