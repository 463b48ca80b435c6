#include "model/schedule/conflicts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "spec/format/node.hpp"
#include "spec/rules/chain.hpp"
#include "spec/rules/mass_names.hpp"
#include "spec/rules/precedence.hpp"

namespace floorproof::schedule {
namespace {

void add_words(std::set<std::string>& names, Fragments fragments) {
  for (const Fragment fragment : every<Fragment>())
    if (fragments.has(fragment)) names.emplace(word(fragment));
}

Fragments fragments_named(const std::string& name) {
  const auto ours = find_word(name, all_words<Fragment>());
  return ours ? Fragments{id_at<Fragment>(*ours)} : fragments_of_class(name);
}

}  // namespace

std::array<Proviso, 2> provisos_for(const reference::Setup& setup) {
  std::array<Proviso, 2> provisos{
      {{"no pooled stock holds both forms"},
       {"no stock that takes both forms can meet more kinds than it has rows"}}};
  for (const TypeId type : setup.layouts.ids()) {
    const TypeLayout& layout = setup.layouts[type];
    if (layout.stock_takers.empty() || layout.forms != any_form) continue;
    const std::string& name = setup.catalogue.types[type].name;
    if (layout.pooled()) provisos[0].broken_by.push_back(name);
    if (std::ssize(setup.catalogue.kinds) > setup.rules.stock_rows)
      provisos[1].broken_by.push_back(name);
  }
  return provisos;
}

bool meets_provisos(const reference::Setup& setup) {
  return std::ranges::all_of(provisos_for(setup),
                             [](const Proviso& proviso) { return proviso.broken_by.empty(); });
}

bool differ_in_form(const Access& a, const Access& b) {
  constexpr Operations proved{Operation::offer, Operation::room, Operation::reserve,
                              Operation::take, Operation::deliver};
  return contested(a, b) == Fragments{Fragment::buffers} && !a.may_read(Fragment::buffers) &&
         !b.may_read(Fragment::buffers) && proved.covers(a.operations | b.operations) &&
         !a.forms.meets(b.forms);
}

Conflicts::Conflicts(const Schedule& schedule, const reference::Setup& setup, Verdict theorem) {
  const Precedence precedence{schedule};
  for (const ScheduleEntry& entry : schedule.entries) {
    Reach& reach = reaches_.emplace_back(reach_of(entry));
    if (entry.models) reach.trailing = precedence.trailing[number(*entry.models)];
  }
  if (theorem != Verdict::holds) obstacle_ = fmt::format("Z3 did not prove {}", commuting_theorem);
  for (const auto& [text, broken_by] : provisos_for(setup))
    if (!broken_by.empty() && obstacle_.empty())
      obstacle_ =
          fmt::format("they commute if {}, and {} breaks that", text, quote(broken_by.front()));
}

Conflicts::Reach Conflicts::reach_of(const ScheduleEntry& entry) {
  Reach reach{.name = printable(entry.name),
              .outside = entry.outside,
              .unbounded = !entry.models && !entry.outside && !entry.reads && !entry.writes};
  if (entry.outside)
    reach.model = {.reads = declaration_of(*entry.outside).reads,
                   .writes = declaration_of(*entry.outside).writes};
  if (entry.models) reach.model = declaration_of(*entry.models).access;
  const Access model = reach.model.value_or(Access{});
  const auto declare = [](const std::optional<std::vector<std::string>>& names, Fragments modelled,
                          Fragments& beyond, std::set<std::string>& foreign) {
    for (const std::string& name : names.value_or(std::vector<std::string>{})) {
      const Fragments fragments = fragments_named(name);
      if (fragments.empty()) foreign.insert(name);
      // One of the design's fragments may be several of ours, and the model needs only its own.
      if (!fragments.meets(modelled)) beyond = beyond | fragments;
    }
  };
  declare(entry.reads, model.all_reads(), reach.beyond.reads, reach.foreign_reads);
  declare(entry.writes, model.all_writes() | model.defers, reach.beyond.writes,
          reach.foreign_writes);
  return reach;
}

std::set<std::string> Conflicts::contested_beyond_models(const Reach& a, const Reach& b) {
  std::set<std::string> names;
  for (const auto& [one, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
    add_words(names, contested(one->beyond, other->beyond) |
                         contested(one->beyond, other->model.value_or(Access{})));
    for (const std::string& name : one->foreign_writes) {
      const auto is_same = [&](const std::string& theirs) {
        return same_word(name, theirs) || same_class(name, theirs);
      };
      if (std::ranges::any_of(other->foreign_reads, is_same) ||
          std::ranges::any_of(other->foreign_writes, is_same))
        names.insert(printable(name));
    }
  }
  return names;
}

Judgement Conflicts::judge_models(const Reach& a, const Reach& b) const {
  if (a.outside && b.outside &&
      (declaration_of(*a.outside).takes_from.has(*b.outside) ||
       declaration_of(*b.outside).takes_from.has(*a.outside)))
    return {PairVerdict::unknown, "one reads what the other writes"};
  if (!a.model || !b.model || disjoint(*a.model, *b.model))
    return {PairVerdict::disjoint, "neither writes what the other touches"};
  if (differ_in_form(*a.model, *b.model)) {
    if (!obstacle_.empty()) return {PairVerdict::unknown, obstacle_, true};
    return {PairVerdict::commute, fmt::format("proved by Z3: {}", commuting_theorem)};
  }
  std::set<std::string> names;
  add_words(names, contested(*a.model, *b.model));
  return {PairVerdict::unknown, fmt::format("they contest {}", fmt::join(names, ", ")),
          !a.outside && (!b.outside || modelled_syncs.has(*b.outside))};
}

std::optional<ProcessorId> Conflicts::unsafe_guest(const Reach& a, const Reach& b) const {
  const auto is_safe = [&](const Access& one, const Access& other) {
    return disjoint(one, other) || (differ_in_form(one, other) && obstacle_.empty());
  };
  for (const auto& [host, other] : {std::pair{&a, &b}, std::pair{&b, &a}})
    for (const ProcessorId guest : host->trailing) {
      const Access access = declaration_of(guest).access;
      const auto meets = [&](ProcessorId theirs) {
        return !is_safe(access, declaration_of(theirs).access);
      };
      if (other->model &&
          (!is_safe(access, *other->model) || std::ranges::any_of(other->trailing, meets)))
        return guest;
    }
  return std::nullopt;
}

Judgement Conflicts::judge(EntryId a, EntryId b) const {
  for (const EntryId entry : {a, b})
    if (reaches_[entry].unbounded)
      return {PairVerdict::unknown,
              reaches_[entry].name + " is not modelled, and declares no reads or writes"};
  Judgement modelled = judge_models(reaches_[a], reaches_[b]);
  const std::set<std::string> names = contested_beyond_models(reaches_[a], reaches_[b]);
  if (const auto guest = unsafe_guest(reaches_[a], reaches_[b]);
      guest && modelled.verdict != PairVerdict::unknown)
    return {
        PairVerdict::unknown,
        fmt::format(
            "the table leaves out {}, so it runs with one of them, and it conflicts with the other",
            word(*guest))};
  if (names.empty()) return modelled;
  return {PairVerdict::unknown,
          fmt::format("they contest {}, beyond what we model", fmt::join(names, ", ")),
          modelled.may_have_witness};
}

bool Conflicts::share_a_fragment(EntryId a, EntryId b) const {
  const auto whatever_the_entity = [](const Reach& reach) {
    const Access model = reach.model.value_or(Access{});
    return Access{.reads = model.all_reads(),
                  .writes = model.all_writes().without({Fragment::deferred})};
  };
  return judge(a, b).verdict != PairVerdict::disjoint ||
         !disjoint(whatever_the_entity(reaches_[a]), whatever_the_entity(reaches_[b]));
}

std::set<std::string> Conflicts::foreign_fragments() const {
  std::set<std::string> names;
  for (const Reach& reach : reaches_) {
    names.insert(reach.foreign_reads.begin(), reach.foreign_reads.end());
    names.insert(reach.foreign_writes.begin(), reach.foreign_writes.end());
  }
  return names;
}

}  // namespace floorproof::schedule
