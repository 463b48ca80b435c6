// The conformance protocol: one JSON request in, one JSON reply out.
#pragma once

#include <memory>
#include <string>

#include "floor.h"
#include "json.h"

namespace engine {

Json observe(Floor& floor);

class Server {
 public:
  Server();
  std::string answer(const std::string& line);

 private:
  Json handle(const Json& request);
  void reset(const Json& request);

  std::unique_ptr<Floor> floor_;
};

}  // namespace engine
