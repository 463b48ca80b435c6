#include "cli/reports/source_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "spec/format/paths.hpp"

namespace floorproof::cli {
namespace {

using mass::Flaw;

constexpr std::size_t most_fragments_shown = 8;
constexpr std::size_t most_of_a_flaw_shown = 3;

std::string some_of(std::vector<std::string> names, std::size_t most) {
  const std::size_t more = names.size() - std::min(names.size(), most);
  names.resize(names.size() - more);
  return printable(fmt::format("{}{}", fmt::join(names, ", "),
                               more > 0 ? fmt::format(" and {} more", more) : ""));
}

std::string_view level_of(const mass::Finding& finding) {
  return finding.flaw < Flaw::unordered ? "error" : "warning";
}

Json remark_json(const mass::Remark& remark) {
  return Json::object(
      {{"file", remark.where.file}, {"line", remark.where.line}, {"text", remark.text}});
}

Json processor_json(const mass::Processor& processor) {
  const auto name = [](const mass::Reference& each) { return each.name; };
  Json modes = Json::array();
  for (const mass::NetMode mode : every<mass::NetMode>())
    if (processor.modes.has(mode)) modes.push(word(mode));
  return Json::object({{"name", processor.name()},
                       {"file", processor.where.file},
                       {"line", processor.where.line},
                       {"phase", word(processor.phase)},
                       {"group", processor.group},
                       {"net_modes", modes},
                       {"registered", processor.registration != mass::Registration::none},
                       {"prunable", processor.prunable},
                       {"game_thread", processor.game_thread},
                       {"after", array_of(processor.after, name)},
                       {"before", array_of(processor.before, name)},
                       {"reads", texts_json(processor.touched(false))},
                       {"writes", texts_json(processor.touched(true))}});
}

std::string uri_of(const std::string& file) {
  std::string uri = !native(file).is_absolute() ? ""
                    : file.starts_with('/')     ? "file://"
                                                : "file:///";
  for (const char letter : file)
    uri += std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
                   std::string_view{"/-._~"}.find(letter) != std::string_view::npos ||
                   (letter == ':' && uri.starts_with("file:"))
               ? std::string(1, letter)
               : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  return uri;
}

}  // namespace

SourceReport::Findings SourceReport::open(std::initializer_list<Flaw> flaws) const {
  Findings found;
  for (const mass::Finding& finding : survey_.findings)
    if (!finding.accepted && std::ranges::count(flaws, finding.flaw) > 0) found.push_back(&finding);
  return found;
}

std::string SourceReport::line_to_add(const mass::Finding& finding) const {
  return fmt::format("ExecutionOrder.ExecuteAfter.Add({}::StaticClass()->GetFName());  // in {}",
                     at(finding.pair.value().first).class_name,
                     at(finding.pair->second).class_name);
}

std::string SourceReport::message(const mass::Finding& finding) const {
  return fmt::format("{}: {} {}: {}\n{}", finding.remark.where.text(), level_of(finding),
                     word(finding.flaw), finding.remark.text,
                     finding.pair ? "    add: " + line_to_add(finding) + '\n' : "");
}

std::string SourceReport::group_text(const std::string& fragment, const Findings& pairs) const {
  if (pairs.size() == 1) return message(*pairs.front());
  std::map<EntryId, std::int64_t> times;
  for (const mass::Finding* const finding : pairs)
    for (const EntryId id : {finding->pair->first, finding->pair->second}) ++times[id];
  std::vector<std::pair<EntryId, std::int64_t>> busiest{times.begin(), times.end()};
  std::ranges::stable_sort(busiest, std::greater{}, &std::pair<EntryId, std::int64_t>::second);
  std::vector<std::string> writers;
  std::vector<std::string> readers;
  for (const auto& [id, count] : busiest)
    (std::ranges::count(at(id).touched(true), fragment) > 0 ? writers : readers)
        .push_back(at(id).name());
  const auto is_of_writers = [&](const mass::Finding* finding) {
    return std::ranges::count(writers, at(finding->pair->first).name()) +
           std::ranges::count(writers, at(finding->pair->second).name());
  };
  const mass::Finding& first = **std::ranges::max_element(pairs, {}, is_of_writers);
  return fmt::format(
      "{}: warning unordered: {} contest {}\n    writers: {}{}\n    add first: {}\n",
      first.remark.where.text(), counted(std::ssize(pairs), "pair"), fragment, some_of(writers, 3),
      readers.empty() ? "" : "; readers: " + some_of(readers, readers.size() > 2 ? 1 : 2),
      line_to_add(first));
}

/// Each pair stands once, under the fragment that most pairs contest.
std::string SourceReport::pairs_by_fragment() const {
  Findings left = open({Flaw::unordered, Flaw::pruning});
  std::string text;
  std::vector<std::string> others;
  for (std::size_t shown = 0; !left.empty(); ++shown) {
    std::map<std::string, Findings> contesting;
    for (const mass::Finding* const finding : left)
      for (const std::string& fragment : finding->fragments)
        contesting[fragment].push_back(finding);
    const auto& [fragment, pairs] = *std::ranges::max_element(
        contesting, {}, [](const auto& entry) { return entry.second.size(); });
    if (shown < most_fragments_shown)
      text += group_text(fragment, pairs);
    else
      others.push_back(fmt::format("{} ({})", fragment, pairs.size()));
    std::erase_if(left, [&, &name = fragment](const mass::Finding* finding) {
      return std::ranges::count(finding->fragments, name) > 0;
    });
  }
  return others.empty()
             ? text
             : fmt::format("{}    and pairs that contest {}\n", text, fmt::join(others, ", "));
}

std::string SourceReport::totals() const {
  using schedule::PairVerdict;
  const auto pairs = [&](PairVerdict verdict) {
    return std::ranges::count(survey_.pairs, verdict,
                              [](const auto& entry) { return entry.second; });
  };
  const auto apart = [&](mass::Apart why) {
    return std::ranges::count(survey_.apart, why, [](const auto& entry) { return entry.second; });
  };
  std::string text = fmt::format(
      "pairs, by their declarations: {} ordered, {} disjoint, {} unknown\n",
      pairs(PairVerdict::ordered), pairs(PairVerdict::disjoint), pairs(PairVerdict::unknown));
  if (!survey_.apart.empty())
    text += fmt::format(
        "left out, since they cannot meet: {} by their tags, and {} by their net modes{}\n",
        apart(mass::Apart::by_tags), apart(mass::Apart::by_net_mode),
        apart(mass::Apart::by_net_mode) > 0 ? "; if a player can be the host, give --listen-server"
                                            : "");
  if (const auto accepted = std::ranges::count_if(
          survey_.findings,
          [](const mass::Finding& finding) { return finding.accepted.has_value(); });
      accepted > 0)
    text += fmt::format("accepted by you, and not judged: {}\n", counted(accepted, "finding"));
  return text;
}

CheckTable SourceReport::checks() const {
  CheckTable table{folder_};
  for (const mass::Finding& finding : survey_.findings)
    if (!finding.accepted)
      table.rows.push_back(
          {std::string{word(finding.flaw)}, {finding.verdict(), 1}, message(finding)});
  table.rows.push_back({"pairs", {Verdict::holds, project_.processors.size()}, totals()});
  return table;
}

std::string SourceReport::text(bool in_full) const {
  std::string text = fmt::format(
      "{}: {} in {}, for {}\n", printable(folder_),
      counted(std::ssize(project_.processors), "processor"),
      counted(static_cast<std::int64_t>(project_.files), "file"),
      project_.engine ? fmt::format("Unreal {}.{}", project_.engine->major, project_.engine->minor)
                      : "an engine whose version is not stated");
  bool is_cut = false;
  for (const Flaw flaw : every<Flaw>()) {
    const Findings found = open({flaw});
    if (!in_full && (flaw == Flaw::unordered || flaw == Flaw::pruning)) {
      if (flaw == Flaw::unordered) text += pairs_by_fragment();
      is_cut = is_cut || found.size() > 1;
      continue;
    }
    const std::size_t shown =
        in_full || flaw < Flaw::unordered || found.size() <= most_of_a_flaw_shown + 1
            ? found.size()
            : most_of_a_flaw_shown;
    for (std::size_t nth = 0; nth < shown; ++nth) text += message(*found[nth]);
    if (shown < found.size())
      text += fmt::format("    and {} more that are {}\n", found.size() - shown, word(flaw));
    is_cut = is_cut || shown < found.size();
  }
  for (std::size_t nth = 0;
       nth < (in_full ? stale_.size() : std::min(stale_.size(), most_of_a_flaw_shown)); ++nth)
    text += fmt::format("{}: note: {}\n", stale_[nth].where.text(), stale_[nth].text);
  return text + totals() +
         (is_cut
              ? "--all lists each finding, and --accept FILE --accept-new REASON sets them aside\n"
              : "");
}

void SourceReport::add_to(Json& json) const {
  Json findings = Json::array();
  Json unread = Json::array();
  for (const mass::Finding& finding : survey_.findings) {
    Json& entry =
        (finding.flaw == Flaw::not_read ? unread : findings).push(remark_json(finding.remark));
    entry.add("sort", word(finding.flaw));
    if (finding.accepted) entry.add("accepted", *finding.accepted);
    if (!finding.pair) continue;
    entry.add("pair",
              Json::array({at(finding.pair->first).name(), at(finding.pair->second).name()}));
    entry.add("fragments", texts_json(finding.fragments));
    entry.add("add", line_to_add(finding));
  }
  json.add("engine", project_.engine ? Json(fmt::format("{}.{}", project_.engine->major,
                                                        project_.engine->minor))
                                     : Json{});
  json.add("findings", std::move(findings));
  json.add("unread", std::move(unread));
  json.add("stale", array_of(stale_, remark_json));
  json.add("processors", array_of(project_.processors, processor_json));
}

Json SourceReport::sarif() const {
  const auto result = [&](const mass::Finding& finding) {
    const Json place = Json::object(
        {{"artifactLocation", Json::object({{"uri", uri_of(finding.remark.where.file)}})},
         {"region", Json::object({{"startLine", finding.remark.where.line}})}});
    Json json = Json::object(
        {{"ruleId", word(finding.flaw)},
         {"level", level_of(finding)},
         {"message",
          Json::object({{"text", finding.remark.text +
                                     (finding.pair ? ". Add: " + line_to_add(finding) : "")}})},
         {"locations", Json::array({Json::object({{"physicalLocation", place}})})}});
    if (finding.accepted)
      json.add("suppressions", Json::array({Json::object(
                                   {{"kind", "external"}, {"justification", *finding.accepted}})}));
    return json;
  };
  const Json driver = Json::object({{"name", "floorproof"},
                                    {"version", FLOORPROOF_VERSION},
                                    {"rules", array_of(every<Flaw>(), [](Flaw flaw) {
                                       return Json::object({{"id", word(flaw)}});
                                     })}});
  return Json::object(
      {{"version", "2.1.0"},
       {"runs", Json::array({Json::object({{"tool", Json::object({{"driver", driver}})},
                                           {"results", array_of(survey_.findings, result)}})})}});
}

}  // namespace floorproof::cli
