// The engine's own trace, written with the recorder that a game would use.
#pragma once

#include <fstream>
#include <string>

namespace engine {

class Recording {
 public:
  explicit Recording(const std::string& path) : file_{path, std::ios::binary} {}

  bool is_open() const { return file_.is_open(); }
  void add(const std::string& request, const std::string& reply);

 private:
  std::ofstream file_;
};

}  // namespace engine
