// The part registry. Each lemma is about one arbitrary record and one change to it. A change to any
// other record leaves it as it is, so by induction each holds of any registry after any history.
#include "model/proofs/theorem.hpp"
#include "orders/book/kernels.hpp"

namespace floorproof::proofs {
namespace {

using namespace kernel;

template <Integer N>
PartRecord<N> any_part_record(Proof<N>& p, const std::string& name) {
  const N generation = p.between(name + "'s generation", 0, last_generation);
  return {generation, p.at_least(name + "'s owner", no_owner)};
}

/// Any one of the three calls, on a record that allows it.
template <Integer N>
OwnerChange<N> any_owner_change(Proof<N>& p, const PartRecord<N>& record, Truth<N> starts_again) {
  const N owner = p.natural("the new owner");
  const Truth<N> consumes = p.flag("it is consumed");
  p.assume(is_reusable(record) || (is_live(record) && record.generation < N{last_generation}));
  const auto either = [](Truth<N> first, const OwnerChange<N>& a, const OwnerChange<N>& b) {
    return OwnerChange<N>{{select(first, a.record.generation, b.record.generation),
                           select(first, a.record.owner, b.record.owner)},
                          select(first, a.unlist, b.unlist),
                          select(first, a.list, b.list)};
  };
  return either(
      is_live(record),
      either(consumes, consume_part(record), transfer_part(record, owner, Truth<N>{false})),
      create_part(record, owner, starts_again));
}

Lemma a_handle_finds_one_record() {
  return {"a new part's handle, and any second record", []<Integer N>(Proof<N>& p) {
            const N index = p.natural("its index");
            const PartRecord<N> made =
                create_part(any_part_record(p, "the record"), p.natural("owner"), Truth<N>{false})
                    .record;
            const PartHandle<N> handle{index, made.generation};
            const N other = p.natural("the other's index");
            p.show("it finds its own", resolves(handle, index, made));
            p.show("and no other", implies(resolves(handle, other, any_part_record(p, "the other")),
                                           other == index));
          }};
}

Lemma a_handle_outlives_transfers() {
  return {"one transfer", []<Integer N>(Proof<N>& p) {
            const N index = p.natural("index");
            const PartRecord<N> record = any_part_record(p, "the record");
            const PartHandle<N> handle{index, p.natural("the handle's generation")};
            p.assume(resolves(handle, index, record));
            const Truth<N> bumps = p.unless_broken(Truth<N>{false}, Truth<N>{true});
            p.show("it still finds its record",
                   resolves(handle, index,
                            transfer_part(record, p.natural("the new owner"), bumps).record));
          }};
}

Lemma consuming_leaves_handles_behind() {
  return {"the part is consumed", []<Integer N>(Proof<N>& p) {
            const PartRecord<N> record = any_part_record(p, "the record");
            const PartHandle<N> handle{N{0}, p.natural("the handle's generation")};
            p.assume(resolves(handle, N{0}, record));
            p.show("the handle is behind its record",
                   handle.generation < consume_part(record).record.generation);
          }};
}

Lemma a_handle_stays_behind() {
  return {
      "any later change", []<Integer N>(Proof<N>& p) {
        const PartRecord<N> record = any_part_record(p, "the record");
        const PartHandle<N> handle{N{0}, p.natural("the handle's generation")};
        p.assume(handle.generation < record.generation);
        const PartRecord<N> after =
            any_owner_change(p, record, p.unless_broken(Truth<N>{false}, Truth<N>{true})).record;
        p.show("it finds nothing",
               !resolves(handle, N{0}, record) && !resolves(handle, N{0}, after));
        p.show("it is still behind", handle.generation < after.generation);
        p.show("the generation does not wrap",
               after.generation <= N{last_generation} &&
                   implies(is_live(after), after.generation < N{last_generation}));
      }};
}

Lemma owners_list_what_they_own() {
  return {"any change, as any one owner sees it", []<Integer N>(Proof<N>& p) {
            const PartRecord<N> record = any_part_record(p, "the record");
            const N owner = p.natural("the owner who looks");
            const OwnerChange<N> change = any_owner_change(p, record, Truth<N>{false});
            const N removed = p.unless_broken(only_if(change.unlist == owner, N{1}), N{0});
            p.show("it lists the part exactly if the record names it",
                   times_listed(record, owner) - removed + only_if(change.list == owner, N{1}) ==
                       times_listed(change.record, owner));
          }};
}

}  // namespace

Theorems part_theorems() {
  return {
      {"law/handles"_rule,
       "a-live-one-finds-one-record",
       "A part's handle finds its record and no other, through any number of transfers.",
       "A transfer bumps the generation, as the design has it.",
       {a_handle_finds_one_record(), a_handle_outlives_transfers()}},
      {"law/handles"_rule,
       "a-stale-one-finds-none",
       "Once a part is consumed its handle finds nothing, however often its record is used again.",
       "A record that is used again starts at generation zero.",
       {consuming_leaves_handles_behind(), a_handle_stays_behind()}},
      {"law/parts"_rule,
       "ownership-round-trips",
       "After any history, an owner lists a part once if its record names that owner, and else not "
       "at all.",
       "The old owner keeps the part on its list.",
       {owners_list_what_they_own()}}};
}

}  // namespace floorproof::proofs
