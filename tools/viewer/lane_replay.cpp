#include "tools/viewer/replay.hpp"

#include <fmt/format.h>

#include "oracle/protocol/requests.hpp"
#include "reference/single_lane.hpp"
#include "tools/viewer/failures.hpp"
#include "tools/viewer/scene_writer.hpp"

namespace floorproof::tools {
namespace {

/// A longer `advance` is shown as one frame, and a longer lane has no more tiles drawn under it.
constexpr std::int64_t most_frames_shown = 600;
constexpr std::int64_t most_tiles_shown = 10'000;

struct LaneRecording {
  LaneShape shape;
  std::vector<oracle::LaneRequest> requests{};
  Catalogue catalogue{};

  PageSide record_side(LaneEngine& lane, const std::string& label) const {
    reference::Floor floor{catalogue, {}};
    const std::int64_t tiles = (shape.length + cell_length - Micrometres{1}) / cell_length;
    const auto last =
        static_cast<std::int32_t>(std::clamp<std::int64_t>(tiles, 1, most_tiles_shown) - 1);
    std::ignore = floor.apply(Lay{.path = {{0, 0}, {last, 0}}});
    std::ignore = floor.apply(Step{.frames = 2});
    SceneWriter writer{floor.setup()};
    writer.layout(floor.world());
    const auto record = [&](Stage stage) {
      State state;
      for (const auto& [kind, at] : lane.observe().stacks) {
        const std::int64_t tile = std::clamp<std::int64_t>(at / cell_length, 0, last);
        if (number(kind) < catalogue.kinds.size())
          state.stacks.push_back(
              {{{static_cast<std::int32_t>(tile), 0}}, at - cell_length * tile, kind});
      }
      writer.contents(state);
      writer.recording().end_step({stage});
    };
    lane.reset(shape);
    record(Stage::start);
    for (oracle::LaneRequest request : requests) {
      const bool advances = request.verb == oracle::LaneRequest::Verb::advance;
      const bool by_frame = advances && request.number <= most_frames_shown;
      for (std::int64_t left = by_frame ? std::exchange(request.number, 1) : 1; left > 0; --left) {
        std::ignore = oracle::perform(lane, request);
        record(advances ? Stage::end : Stage::edit);
      }
    }
    return {label, writer.recording()};
  }

  /// Marks the first stack at which the engine has left the reference, and says what led up to it.
  void explain(PageFailure& failure, const LaneEngine& engine) const {
    constexpr std::size_t most_requests = 5;
    reference::SingleLane lane{reference::true_mechanics().kernels};
    lane.reset(shape);
    std::vector<std::string> last;
    for (const oracle::LaneRequest& request : requests) {
      std::ignore = oracle::perform(lane, request);
      if (requests.data() + requests.size() - &request <= std::ptrdiff_t{most_requests})
        last.push_back(one_line(to_json(request)));
    }
    failure.facts.emplace_back(
        "the lane",
        fmt::format("{} long, in cells of 100 cm; stacks are {} apart at least, and go {} a frame",
                    text(shape.length), text(shape.spacing), text(shape.travel)));
    failure.facts.emplace_back("its last requests", fmt::format("{}", fmt::join(last, "\n")));
    const std::vector<LaneStack> ours = lane.observe().stacks;
    const std::vector<LaneStack> theirs = engine.observe().stacks;
    const auto [mine, other] = std::ranges::mismatch(ours, theirs);
    if (mine == ours.end() && other == theirs.end()) return;
    failure.facts.emplace_back(
        "which stack",
        fmt::format("number {} from the front, which is at the east end", mine - ours.begin() + 1));
    const Micrometres at =
        std::min((mine == ours.end() ? other : mine)->at, shape.length - Micrometres{1});
    failure.subject = Place{{static_cast<std::int32_t>(at / cell_length), 0}};
  }
};

}  // namespace

std::string write_lane_page(const std::string& path, LaneEngine* engine,
                            const Divergence& failure) {
  const Document document{failure.file, read_file(failure.file)};
  const std::vector<Node> nodes = Node{document}.items();
  LaneRecording lane{oracle::read_lane_shape(nodes.at(0))};
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    const auto& request =
        lane.requests.emplace_back(oracle::read_lane_request(nodes[i], lane.shape));
    if (request.verb > oracle::LaneRequest::Verb::insert) continue;
    while (std::ssize(lane.catalogue.kinds) <= request.number)
      lane.catalogue.kinds.push_back({"kind " + std::to_string(lane.catalogue.kinds.size())});
  }
  reference::SingleLane reference{reference::true_mechanics().kernels};
  Page page{.title = failure.file, .failure = failure_of(failure)};
  try {
    if (engine != nullptr && !failure.broke) {
      page.sides.push_back(lane.record_side(*engine, "the engine"));
      lane.explain(*page.failure, *engine);
    }
  } catch (const std::exception& error) {
    page.note = std::string{"The engine could not be recorded: it "} + error.what();
  }
  if (page.sides.empty() || failure.rule.empty())
    page.sides.insert(page.sides.begin(), lane.record_side(reference, "the reference"));
  write_page(path, page, lane.catalogue,
             {.stack_radius = Micrometres{lane.shape.spacing.value / 2}});
  return "page: " + printable(path);
}

}  // namespace floorproof::tools
