#include "model/mass/acceptance.hpp"

#include <algorithm>

#include "spec/format/files.hpp"
#include "spec/format/ordered_maps.hpp"
#include "spec/format/paths.hpp"
#include "spec/rules/mass_names.hpp"

namespace floorproof::mass {
namespace {

bool names_the_same(const std::string& written, const std::string& name) {
  return same_word(written, name) ||
         (!written.empty() && same_word(written.substr(1), name) &&
          std::string_view{"UuFf"}.find(written.front()) != std::string_view::npos);
}

std::vector<std::string> names_under(const Node& entry, std::string_view key) {
  std::vector<std::string> names;
  for (const Node& item : entry.items_under(key)) names.push_back(item.name());
  return names;
}

struct Accepted {
  explicit Accepted(const Node& entry)
      : pair{names_under(entry, "pair")}, fragments{names_under(entry, "fragments")} {
    entry.with_keys({"pair", "fragments", "text", "reason"});
    if (const auto said = entry.optional("text")) text = said->text();
    if (text.empty() ? pair.size() != 2 : !pair.empty())
      entry.fail(R"(expected either a "pair" of two processors, or a finding's "text")");
    reason = entry.required("reason").text();
    if (reason.find_first_not_of(" \t") == std::string::npos)
      entry.required("reason").fail("say why it is accepted");
  }

  bool covers(const Finding& finding, const Schedule& table) const {
    if (finding.flaw < Flaw::unordered) return false;
    if (!finding.pair || !text.empty()) return finding.remark.text == text;
    const auto is_listed = [](const std::vector<std::string>& list, const std::string& name) {
      return std::ranges::any_of(
          list, [&](const std::string& written) { return names_the_same(written, name); });
    };
    return is_listed(pair, table.entries[finding.pair->first].name) &&
           is_listed(pair, table.entries[finding.pair->second].name) &&
           (fragments.empty() ||
            std::ranges::all_of(finding.fragments, [&](const std::string& name) {
              return is_listed(fragments, name);
            }));
  }

  std::vector<std::string> pair;
  std::vector<std::string> fragments;
  std::string text;
  std::string reason;
};

}  // namespace

std::vector<Remark> apply_accepted(const std::string& path, Survey& survey) {
  const std::string bytes = to_utf8(read_file(path), path);
  const Document document{path, bytes};
  const Node root{document};
  format_of(root);
  std::vector<Remark> stale;
  for (const Node& entry :
       root.with_keys({"format", "about", "accepted"}).required("accepted").items()) {
    const Accepted accepted{entry};
    bool is_used = false;
    for (Finding& finding : survey.findings)
      if (accepted.covers(finding, survey.table)) {
        finding.accepted = accepted.reason;
        is_used = true;
      }
    const auto line =
        std::ranges::count(std::string_view{bytes}.substr(0, entry.json().offset()), '\n') + 1;
    if (!is_used)
      stale.push_back(
          {{printable(path), static_cast<int>(line)}, "this accepts nothing that is found now"});
  }
  return stale;
}

void accept_the_rest(const std::string& path, const std::string& reason, Survey& survey) {
  Json file = Json::object({{"format", number(current_format)}});
  Json entries = Json::array();
  if (std::filesystem::exists(native(path))) {
    apply_accepted(path, survey);
    const Document document{path, read_file(path)};
    if (const auto about = Node{document}.optional("about")) file.add("about", about->json());
    entries = Node{document}.required("accepted").json();
  }
  for (const Finding& finding : survey.findings) {
    if (finding.verdict() != Verdict::unknown) continue;
    Json& entry = entries.push(Json::object());
    if (finding.pair) {
      entry.add("pair", Json::array({survey.table.entries[finding.pair->first].name,
                                     survey.table.entries[finding.pair->second].name}));
      entry.add("fragments", Json::array({finding.fragments.begin(), finding.fragments.end()}));
    } else {
      entry.add("text", finding.remark.text);
    }
    entry.add("reason", reason);
  }
  file.add("accepted", std::move(entries));
  write_file(path, pretty(file));
}

}  // namespace floorproof::mass
