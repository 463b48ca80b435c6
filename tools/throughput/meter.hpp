// Measuring each machine over the end of a script, and what holds the floor back.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "model/waits/stoppages.hpp"
#include "spec/data/gauge.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::tools {

struct MachineUse {
  std::string name;
  TypeId type{};
  std::int64_t runs = 0;
  /// By status. Together they are how long it stood on the floor within the window.
  std::array<Microseconds, 4> times{};
  /// Those that it was seen to run, and what it held at the end.
  std::set<RecipeId> recipes{};
  Amounts held{};

  Microseconds time(Status status) const { return times[number(status)]; }
  Microseconds total() const { return times[0] + times[1] + times[2] + times[3]; }
  double share(Status status) const {
    return static_cast<double>(time(status).value) / static_cast<double>(total().value);
  }
};

struct Throughput {
  Microseconds window{};
  /// Those that still stand, by name.
  std::vector<MachineUse> machines{};
  /// From the end of the window on.
  waits::Outlook outlook{};
};

using ReadGauges = std::function<void(std::vector<Gauge>&)>;

/// Passes commands on to an engine. Within the window it runs a frame at a time, and reads the
/// gauges after each. Running time is exact; the rest of a frame goes to what the machine waited
/// for after it ran, or else as the frame began.
class Meter final : public Engine {
 public:
  /// The window is the script's last frames, as many as fit and at least one.
  Meter(Engine& engine, ReadGauges read, const FloorFile& floor, Microseconds window);

  [[nodiscard]] Reply apply(const Command& command) override;
  [[nodiscard]] State observe() const override { return engine_.observe(); }
  Throughput result();

 private:
  struct Account {
    MachineUse use;
    std::int64_t runs = 0;
    Microseconds busy{};
    Status status = Status::idle;
  };

  void measure(const Step& frame);
  void open_accounts();

  Engine& engine_;
  ReadGauges read_;
  std::int64_t ticks_per_second_;
  std::int64_t frames_to_skip_ = 0;
  /// In millionths of a tick, so that it adds up exactly.
  std::int64_t measured_ = 0;
  bool edited_ = true;
  std::vector<Gauge> gauges_;
  std::map<Serial, Account> accounts_;
};

/// The reference keeps no count of runs, so this counts them as they end.
class ReferenceGauges final : private reference::Observer {
 public:
  explicit ReferenceGauges(reference::Floor& floor) : floor_{floor} {}
  /// It watches the floor from the first call on.
  void operator()(std::vector<Gauge>& gauges);

 private:
  struct Count {
    std::int64_t runs = 0;
    Microseconds started{};
  };
  void on_event(const reference::World& world, const reference::Event& event) override;

  reference::Floor& floor_;
  std::map<Serial, Count> counts_;
};

/// A machine's row of the table, as a sentence.
std::string use_text(const MachineUse& use, Microseconds window);
std::string throughput_table(const Throughput& throughput, const Catalogue& catalogue);
Json to_json(const Throughput& throughput, const Catalogue& catalogue);

}  // namespace floorproof::tools
