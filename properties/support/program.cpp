#include "properties/support/program.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <random>
#include <sstream>

#include "cli/command_line.hpp"
#include "properties/support/test_floor.hpp"
#include "spec/format/document.hpp"

namespace floorproof {

Json Call::json() const { return Document{"stdout", out}.root(); }

Call call(std::vector<std::string> arguments, Replays replays) {
  std::ostringstream out;
  std::ostringstream err;
  const int status = cli::run_program(std::move(arguments), out, err);
  // So every failure that any test produces is held to its printed line.
  if (replays == Replays::must_fail)
    EXPECT_THAT(out.str() + err.str(), testing::Not(testing::HasSubstr("did not fail again")));
  return {status, out.str(), err.str()};
}

Scratch::Scratch()
    : folder_{(std::filesystem::temp_directory_path() /
               ("floorproof-" + std::to_string(std::random_device{}())))
                  .string()} {
  std::filesystem::create_directories(folder_);
}

Scratch::~Scratch() { std::filesystem::remove_all(folder_); }

std::string Scratch::write(const std::string& name, const std::string& json) const {
  write_file(path(name), double_quoted(json));
  return path(name);
}

}  // namespace floorproof
