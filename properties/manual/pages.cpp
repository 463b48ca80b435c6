// The README and the docs: their links lead somewhere, and the tutorial does what it says.
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "properties/manual/other_choices.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"

namespace {

namespace fs = std::filesystem;

std::vector<std::string> lines_of(const fs::path& file) {
  std::istringstream text{read_file(file.string())};
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

/// As GitHub makes them from headings.
std::set<std::string> anchors_of(const fs::path& page) {
  std::set<std::string> anchors;
  for (const std::string& line : lines_of(page)) {
    if (!line.starts_with('#') || line.find("# ") == std::string::npos) continue;
    std::string anchor;
    for (const char letter : line.substr(line.find("# ") + 2))
      if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == ' ' || letter == '-')
        anchor += letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
    anchors.insert(anchor);
  }
  return anchors;
}

TEST(manual, every_link_leads_to_a_file_and_a_heading) {
  std::vector<fs::path> pages{"README.md", "CHANGELOG.md"};
  for (const auto& entry : fs::recursive_directory_iterator{"docs"})
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  std::map<fs::path, std::set<std::string>> anchors;
  for (const fs::path& page : pages) anchors[page] = anchors_of(page);
  int links = 0;
  for (const fs::path& page : pages) {
    const std::string text = read_file(page.string());
    for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
      const std::string link = text.substr(at + 2, text.find(')', at) - at - 2);
      // One with a space is a lambda's arguments.
      if (link.starts_with("http") || link.find(' ') != std::string::npos) continue;
      const std::size_t hash = link.find('#');
      const fs::path file =
          hash == 0 ? page : (page.parent_path() / link.substr(0, hash)).lexically_normal();
      EXPECT_TRUE(fs::exists(file) &&
                  (hash == std::string::npos || anchors[file].contains(link.substr(hash + 1))))
          << page << ": " << link;
      ++links;
    }
  }
  EXPECT_GT(links, 500);
}

/// The lines of the tutorial's sections that use the example engine, or of the others.
std::vector<std::string> tutorial_lines(bool with_engine) {
  std::vector<std::vector<std::string>> sections(1);
  for (const std::string& line : lines_of("docs/tutorial.md")) {
    if (line.starts_with("## ")) sections.emplace_back();
    sections.back().push_back(line);
  }
  const auto uses_engine = [](const std::string& line) { return line.starts_with("./dev engine"); };
  std::vector<std::string> lines;
  for (const std::vector<std::string>& section : sections)
    if (std::ranges::any_of(section, uses_engine) == with_engine)
      lines.insert(lines.end(), section.begin(), section.end());
  return lines;
}

/// Runs each line of a `sh` block in one folder. A line may end in `# exits N`. Each line of the
/// `text` block that follows must be in the output, apart from `…`, which stands for anything.
void expect_to_run_as_shown(
    const std::vector<std::string>& lines, int fewest_commands, const Scratch& folder,
    const std::string& programs = fs::path{FLOORPROOF_PROGRAM}.parent_path().string()) {
  write_file(folder.path("dev"), "#!/bin/sh\nexec '" FLOORPROOF_SOURCE "/dev' \"$@\"\n");
  fs::permissions(folder.path("dev"), fs::perms::owner_all);
  std::string block;
  std::string output;
  int commands = 0;
  for (const std::string& line : lines) {
    if (line.starts_with("```")) {
      block = line.substr(3);
      if (block == "sh") output.clear();
    } else if (block == "sh") {
      write_file(folder.path(".line"), line + '\n');
      const std::string shell =
          "cd '" + folder.path() + "' && PATH='" + programs + "':\"$PATH\" sh .line >.output 2>&1";
      const int status = std::system(shell.c_str());
      output += read_file(folder.path(".output"));
      const std::size_t says = line.find("# exits ");
      ASSERT_EQ(WEXITSTATUS(status), says == std::string::npos ? 0 : line[says + 8] - '0')
          << line << '\n'
          << output;
      ++commands;
    } else if (block == "text") {
      const std::string dots = "…";
      for (std::size_t at = 0; at <= line.size();) {
        const std::size_t end = std::min(line.find(dots, at), line.size());
        EXPECT_THAT(output, HasSubstr(line.substr(at, end - at)));
        at = end + dots.size();
      }
    }
  }
  EXPECT_GE(commands, fewest_commands);
}

TEST(manual, the_tutorial_does_what_it_says) {
  if (FLOORPROOF_SANITIZE) GTEST_SKIP() << "./dev test runs it; each command has tests of its own";
  expect_to_run_as_shown(tutorial_lines(false), 12, Scratch{});
}

TEST(manual, the_tutorial_judges_the_example_engine) {
  if (std::getenv("FLOORPROOF_WITH_ENTT") == nullptr) GTEST_SKIP() << "./dev tutorial runs it";
  const Scratch folder;
  // The findings borrow the engine before the tutorial breaks it, which spares a build.
  ASSERT_EQ(std::system(("./dev engine '" + folder.path("my-engine") + "'").c_str()), 0);
  expect_findings_on_example_engine(folder.path("my-engine/build/floor-engine"));
  const auto judge_its_trace = [&] {
    const std::string trace = folder.path("engine.log");
    call({"run", "examples/circuit-works.floor.json", "--trace", folder.path("asked.trace"),
          "--engine", folder.path("my-engine/build/floor-engine") + " --trace " + trace});
    return call({"conform", "--trace", trace, "--out", folder.path("traced")});
  };
  const Call sound = judge_its_trace();
  EXPECT_EQ(sound.status, 0) << sound.out << sound.err;
  expect_to_run_as_shown(tutorial_lines(true), 5, folder);
  EXPECT_THAT(judge_its_trace().out, HasSubstr("law/spacing (§4.6) is broken"));
}

/// Leaves a `floorproof` in the folder that starts the Windows program under Wine.
std::string wine_launcher(const Scratch& folder) {
  write_file(folder.path("bin/floorproof"), std::string{"#!/bin/sh\nexec wine '"} +
                                                std::getenv("FLOORPROOF_WINDOWS") +
                                                "/floorproof.exe' \"$@\"\n");
  fs::permissions(folder.path("bin/floorproof"), fs::perms::owner_all);
  return folder.path("bin");
}

TEST(windows, the_tutorial_runs_under_wine) {
  if (std::getenv("FLOORPROOF_WINDOWS") == nullptr) GTEST_SKIP() << "./dev windows runs it";
  const Scratch folder;
  std::vector<std::string> lines = tutorial_lines(false);
  std::erase_if(lines,
                [](const std::string& line) { return line.starts_with("  Every legal order"); });
  std::ranges::replace(
      lines, std::string{"floorproof schedule --no-edge-witnesses"},
      std::string{"floorproof schedule --no-edge-witnesses --cases 16  # exits 3"});
  const std::string read_source = "floorproof schedule --from-source '" FLOORPROOF_SOURCE
                                  "/examples/unreal' --cases 0  # exits 3";
  lines.insert(lines.end(),
               {"```sh", "floorproof prove  # exits 3", "floorproof init 'é ü/пол.floor.json'",
                "floorproof run 'é ü/пол.floor.json' --html 'é ü/пол.html'",
                "test -f 'é ü/пол.html'", read_source, "floorproof size belts starter.floor.json",
                "floorproof conform --engine fast --threads 2 --cases 20", "```", "```text",
                "this build has no Z3", R"(next: floorproof verify "é ü/пол.floor.json")",
                "27 processors in", " kB", "```"});
  expect_to_run_as_shown(lines, 18, folder, wine_launcher(folder));
}

TEST(windows, the_program_judges_a_windows_engine) {
  if (std::getenv("FLOORPROOF_WINDOWS") == nullptr) GTEST_SKIP() << "./dev windows runs it";
  const Scratch folder;
  const std::string build =
      "x86_64-w64-mingw32-g++-posix -std=c++20 -O1 -static -Wa,-mbig-obj -I engine -isystem "
      "'" FLOORPROOF_SOURCE
      "/build-entt/include' -isystem \"$FLOORPROOF_WINDOWS/libraries/sources\" all.cpp -o 'my "
      "engine.exe'";
  const std::string copy =
      "cp -r '" FLOORPROOF_SOURCE "/examples/engine/src' engine && cat engine/*.cpp > all.cpp";
  expect_to_run_as_shown(
      {"```sh", copy, build, R"(floorproof conform --engine '"my engine.exe"' --cases 20)",
       "sed -i 's|- floor.rules.spacing_cm;|- floor.rules.spacing_cm / 2;|' all.cpp", build,
       "floorproof init",
       R"(floorproof conform starter.floor.json --engine '"my engine.exe"'  # exits 1)",
       "floorproof conform --engine 'exit 7'  # exits 4", "```", "```text",
       "stated rules exercised (63)", "law/spacing (§4.6) is broken",
       R"(--engine """my engine.exe""")", "exit status 0x7", "```"},
      8, folder, wine_launcher(folder));
}

TEST(manual, the_readme_shows_what_the_tutorial_does_with_the_example_engine) {
  const std::vector<std::string> tutorial = tutorial_lines(true);
  bool is_shown = false;
  int shared = 0;
  for (const std::string& line : lines_of("README.md")) {
    if (line.starts_with("```")) is_shown = line == "```text";
    if (line.starts_with("```") || !is_shown) continue;
    EXPECT_THAT(tutorial, testing::Contains(line));
    ++shared;
  }
  EXPECT_GE(shared, 5);
}

}  // namespace
