// The part registry. Each lemma follows one record, which a change to any other leaves as it is.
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

Lemma a_handle_stays_behind() {
  return {"a part is consumed, and its record changes any number of times",
          []<Integer N>(Proof<N>& p) {
            const PartRecord<N> record = any_part_record(p, "the record");
            const PartHandle<N> handle{N{0}, p.natural("the handle's generation")};
            p.assume(resolves(handle, N{0}, record) && record.generation < N{last_generation});
            const PartRecord<N> consumed = consume_part(record).record;
            const auto [generation, owner] = p.loop(
                "the changes", std::array{consumed.generation, consumed.owner},
                [&](N now, N holder) {
                  return handle.generation < now && now <= N{last_generation} &&
                         N{no_owner} <= holder &&
                         implies(is_live<N>({now, holder}), now < N{last_generation});
                },
                [&](N now, N holder) {
                  const PartRecord<N> after =
                      any_owner_change<N>(p, {now, holder},
                                          p.unless_broken(Truth<N>{false}, Truth<N>{true}))
                          .record;
                  return std::array{after.generation, after.owner};
                });
            p.show("it finds nothing", !resolves<N>(handle, N{0}, {generation, owner}));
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
       "A part's handle finds its record and no other, and a transfer keeps that so.",
       "A transfer bumps the generation, as the design has it.",
       {a_handle_finds_one_record(), a_handle_outlives_transfers()}},
      {"law/handles"_rule,
       "a-stale-one-finds-none",
       "Once a part is consumed its handle finds nothing, however often its record is used again.",
       "A record that is used again starts at generation zero.",
       {a_handle_stays_behind()}},
      {"law/parts"_rule,
       "ownership-round-trips",
       "An owner lists a part once if its record names that owner, and else not at all. Each "
       "change keeps that so.",
       "The old owner keeps the part on its list.",
       {owners_list_what_they_own()}}};
}

}  // namespace floorproof::proofs
