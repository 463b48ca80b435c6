// A processor can touch only what it declares. Each "cannot" has a "can" beside it, so that none
// holds merely because the expression is misspelt.
#include "properties/support/testing.hpp"
#include "reference/machines/booking.hpp"

using namespace reference;
using P = ProcessorId;

template <P Processor>
using MachineOf = Store<declaration_of(Processor).access>;

template <P Processor, class F>
constexpr bool reads = requires(ViewOf<Processor> view) { view.template read<F>(); };
template <P Processor, class F>
constexpr bool writes = requires(ViewOf<Processor> view) { view.template write<F>(); };
template <P Processor, class K>
constexpr bool takes =
    requires(MachineOf<Processor> machine, K kind) { machine.take(kind, one_unit); };
template <P Processor>
constexpr bool follows_links = requires(ViewOf<Processor> view) { view.find(FloorIndex{}); };

TEST(frame_access, fragments_are_read_and_written_only_as_declared) {
  EXPECT_TRUE((reads<P::belts, Sections>));
  EXPECT_FALSE((writes<P::belts, Sections>));
  EXPECT_TRUE((writes<P::belts, BeltCargo>));
  EXPECT_FALSE((reads<P::belts, RailCargo>));
  EXPECT_FALSE((reads<P::belts, Buffers>));
}

TEST(frame_access, no_processor_reads_the_counters) {
  for (const P processor : every<P>())
    EXPECT_FALSE(declaration_of(processor).access.may_read(Fragment::counters));
}

TEST(frame_access, operations_are_typed_by_form) {
  EXPECT_TRUE((takes<P::pipes, Fluid>));
  EXPECT_FALSE((takes<P::pipes, Solid>));
  EXPECT_FALSE((takes<P::pipes, KindId>));
  EXPECT_TRUE((takes<P::direct, KindId>));
  EXPECT_FALSE((takes<P::bot_dispatch, Solid>));
}

TEST(frame_access, a_processor_of_one_group_cannot_reach_the_other) {
  EXPECT_TRUE(follows_links<P::direct>);
  EXPECT_FALSE(follows_links<P::supply>);
  EXPECT_FALSE(follows_links<P::recipes>);
  EXPECT_FALSE((std::is_constructible_v<MachineOf<P::supply>, World&, const Context&, MachineId>));
}

TEST(frame_access, a_view_narrows_and_never_widens) {
  EXPECT_TRUE((std::is_convertible_v<ViewOf<P::bot_hand_off>, View<bot_booking>>));
  EXPECT_FALSE((std::is_convertible_v<ViewOf<P::rail_advance>, View<bot_booking>>));
}
