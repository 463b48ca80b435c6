#include "properties/support/test_floor.hpp"

#include <fmt/format.h>

#include <sstream>

#include "model/checking/checked_floor.hpp"
#include "model/checking/verification.hpp"
#include "spec/format/line_reader.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof {
namespace {

constexpr std::string_view catalogue = R"({
  'kinds': {'a': 'solid', 'b': 'solid', 'c': 'solid', 'z': 'solid', 'water': 'fluid', 'oil': 'fluid'},
  'processes': {'slow': 0.5},
  'recipes': {
    'melt': {'process': 'melting', 'takes': {'a': 1}, 'makes': {'z': 1}, 'seconds': 2},
    'ra': {'process': 'mixing', 'takes': {'a': 2}, 'makes': {'z': 1}},
    'rab': {'process': 'mixing', 'takes': {'a': 1, 'b': 3}, 'makes': {'c': 2}},
    'freeze': {'process': 'freezing', 'takes': {'water': 2.5}, 'makes': {'z': 1}},
    'press': {'process': 'pressing', 'takes': {'a': 1}, 'makes': {'oil': 4}},
    'crawl': {'process': 'slow', 'takes': {'a': 1}, 'makes': {'z': 1}, 'seconds': 3},
    'conjure': {'process': 'magic', 'makes': {'z': 1}},
    'idle': {'process': 'magic', 'takes': {'a': 1}, 'makes': {'a': 1}}
  },
  'types': {
    'void': {'processes': {'store': 1000}, 'priority': 18,
             'ports': [{'type': 'belt', 'flow': 'in', 'side': 'west'}, {'type': 'bot'}]},
    'gulp': {'processes': {'store': 1000}, 'priority': 18, 'ports': [{'type': 'pipe', 'flow': 'in', 'side': 'west'}]},
    'bin': {'processes': {'store': 1}, 'runs': false,
            'ports': [{'type': 'belt', 'flow': 'in', 'side': 'west'}, {'type': 'pipe', 'flow': 'in', 'side': 'north'}, {'type': 'bot'}]},
    'tank': {'processes': {'pass': 1},
             'ports': [{'type': 'pipe', 'flow': 'in', 'side': 'west'}, {'type': 'pipe', 'flow': 'out', 'side': 'east'}]},
    'hub': {'processes': {'pass': 1},
            'ports': [{'type': 'belt', 'flow': 'in', 'side': 'west'}, {'type': 'belt', 'flow': 'out', 'side': 'east'},
                      {'type': 'belt', 'flow': 'out', 'side': 'south'}, {'type': 'belt', 'flow': 'out', 'side': 'north'}, {'type': 'bot'}]},
    'oven': {'processes': {'melting': 1},
             'ports': [{'type': 'belt', 'flow': 'in', 'side': 'west'}, {'type': 'belt', 'flow': 'out', 'side': 'east'}, {'type': 'bot'}]},
    'flash': {'processes': {'melting': 50},
              'ports': [{'type': 'belt', 'flow': 'in', 'side': 'west'}, {'type': 'belt', 'flow': 'out', 'side': 'east'}]},
    'mixer': {'size': [3, 2], 'processes': {'mixing': 1},
              'ports': [{'type': 'belt', 'flow': 'in', 'side': 'west'}, {'type': 'belt', 'flow': 'in', 'side': 'west', 'cell': [0, 1]},
                        {'type': 'belt', 'flow': 'out', 'side': 'east', 'cell': [2, 0]}, {'type': 'bot', 'cell': [1, 1]}]},
    'freezer': {'processes': {'freezing': 1},
                'ports': [{'type': 'pipe', 'flow': 'in', 'side': 'west'}, {'type': 'belt', 'flow': 'out', 'side': 'east'}]},
    'press': {'processes': {'pressing': 1},
              'ports': [{'type': 'belt', 'flow': 'in', 'side': 'west'}, {'type': 'pipe', 'flow': 'out', 'side': 'east'}]},
    'snail': {'processes': {'slow': 3}},
    'wizard': {'processes': {'magic': 1}},
    'wall': {}
  },
  'in_order': {'kinds': ['a', 'b', 'c', 'z', 'water', 'oil'],
               'recipes': ['melt', 'ra', 'rab', 'freeze', 'press', 'crawl', 'conjure', 'idle']}
})";

std::string with(const std::string& extra) { return extra.empty() ? "" : ", " + extra; }

FloorFile empty_floor(const std::string& rules) {
  return parse_floor("the test floor",
                     double_quoted(fmt::format("{{'rules': {{{}}}, 'catalogue': {}, 'script': []}}",
                                               rules, catalogue)));
}

}  // namespace

struct TestFloor::Parts {
  Parts(const FloorFile& file, const reference::Mechanics* mechanics)
      : record{file},
        is_true{mechanics == nullptr},
        names{file.catalogue},
        checked{std::make_shared<const reference::Setup>(file.catalogue, file.rules),
                {.mechanics = mechanics != nullptr ? mechanics : &reference::true_mechanics()}} {}

  Json at(const std::string& path) const {
    const Json state = to_json(checked.observe(), checked.floor().setup().catalogue);
    const Json* here = &state;
    std::istringstream tokens{path.substr(1)};
    for (std::string token; std::getline(tokens, token, '/');) {
      if (here == nullptr) throw std::runtime_error{"the state has no " + path};
      here = here->find(token);
    }
    return here == nullptr ? Json{} : *here;
  }

  FloorFile record;
  /// It has the true mechanics, and has broken no check.
  bool is_true;
  CatalogueNames names;
  checking::CheckedFloor checked;
};

std::set<RuleId>& rules_fired() {
  static std::set<RuleId> fired;
  return fired;
}

std::vector<FloorFile>& floors_played() {
  static std::vector<FloorFile> floors;
  return floors;
}

std::string double_quoted(std::string text) {
  std::ranges::replace(text, '\'', '"');
  return text;
}

TestFloor::TestFloor(const std::string& rules, const reference::Mechanics* mechanics)
    : parts_{std::make_unique<Parts>(empty_floor(rules), mechanics)} {}

TestFloor::~TestFloor() {
  if (parts_->is_true) floors_played().push_back(std::move(parts_->record));
  const invariants::RuleCounts counts = parts_->checked.monitor().counts();
  for (std::size_t rule = 0; rule < rule_count; ++rule)
    if (counts[rule] > 0) rules_fired().insert(id_at<RuleId>(rule));
}

std::string TestFloor::attempt(const std::string& fields) {
  const Document document{"line", double_quoted("{" + fields + "}")};
  const Line line =
      read_line(Node{document}, parts_->names, floor().setup().catalogue, floor().setup().rules);
  try {
    const Reply reply = parts_->checked.apply(std::get<Command>(line.action));
    parts_->record.script.push_back(
        {line.action, reply ? std::optional{reply->code} : std::nullopt});
    return reply ? std::string{word(reply->code)} : "";
  } catch (const checking::Violated& violated) {
    parts_->is_true = false;
    throw std::runtime_error{violated.violation.text()};
  }
}

TestFloor& TestFloor::command(const std::string& fields) {
  if (const std::string code = attempt(fields); !code.empty())
    throw std::runtime_error{code + ": " + fields};
  return *this;
}

TestFloor& TestFloor::place(const std::string& type, const std::string& name, Cell at,
                            const std::string& extra) {
  return command(fmt::format("'do': 'place', 'type': '{}', 'name': '{}', 'at': {}{}", type, name,
                             text(at), with(extra)));
}

TestFloor& TestFloor::lay(const std::string& carrier, const std::vector<Cell>& path,
                          const std::string& extra) {
  std::string corners;
  for (const Cell cell : path) corners += text(cell) + ",";
  return command(
      fmt::format("'do': 'lay', 'carrier': '{}', 'path': [{}]{}", carrier, corners, with(extra)));
}

TestFloor& TestFloor::bot(const std::string& name, Cell at) {
  return command(fmt::format("'do': 'bot', 'name': '{}', 'at': {}", name, text(at)));
}
TestFloor& TestFloor::supply(const std::string& kind, double per_minute) {
  return command(fmt::format("'do': 'supply', 'kind': '{}', 'per_minute': {}", kind, per_minute));
}
TestFloor& TestFloor::put(const std::string& kind, const char* in, double count) {
  return command(
      fmt::format("'do': 'put', 'kind': '{}', 'in': '{}', 'count': {}", kind, in, count));
}
TestFloor& TestFloor::put(const std::string& kind, Cell at, const std::string& extra) {
  return command(fmt::format("'do': 'put', 'kind': '{}', 'at': {}{}", kind, text(at), with(extra)));
}
TestFloor& TestFloor::set(const std::string& name, const std::string& fields) {
  return command(fmt::format("'do': 'set', 'name': '{}', {}", name, fields));
}
TestFloor& TestFloor::remove(const std::string& name) {
  return command("'do': 'remove', 'name': '" + name + "'");
}
TestFloor& TestFloor::remove(Cell at) { return command("'do': 'remove', 'at': " + text(at)); }
TestFloor& TestFloor::flip(Cell at) { return command("'do': 'flip', 'at': " + text(at)); }
TestFloor& TestFloor::frames(int count) {
  return command(fmt::format("'do': 'step', 'frames': {}", count));
}
TestFloor& TestFloor::wait(double seconds) {
  return command(fmt::format("'do': 'step', 'seconds': {}", seconds));
}

double TestFloor::operator[](const std::string& path) const {
  return static_cast<double>(parts_->at(path).millionths()) / million;
}

std::string TestFloor::json(const std::string& path) const {
  std::string text = one_line(parts_->at(path));
  std::ranges::replace(text, '"', '\'');
  return text;
}

double TestFloor::held(const std::string& machine, const std::string& kind) const {
  return (*this)["/machines/" + machine + "/held/" + kind];
}
double TestFloor::consumed(const std::string& machine, const std::string& kind) const {
  return (*this)["/machines/" + machine + "/consumed/" + kind];
}

double TestFloor::gain(const std::string& path, double seconds) {
  const double before = (*this)[path];
  return wait(seconds)[path] - before;
}

const reference::Floor& TestFloor::floor() const { return parts_->checked.floor(); }

void expect_met(const std::string& floor) {
  const FloorFile& file = floors_played().emplace_back(parse_floor("floor", double_quoted(floor)));
  const checking::Verification result = checking::verify(file);
  if (result.violation) throw std::runtime_error{result.violation->text()};
  if (!result.playback.unmet.empty()) throw std::runtime_error{result.playback.unmet.front().cause};
}

}  // namespace floorproof
