// A seed gives the same cases under every compiler. `./dev sanitize` compares what Clang's build
// prints here with what GCC's does.
#include <iostream>

#include "fuzz/generators/cases.hpp"
#include "fuzz/generators/random.hpp"
#include "oracle/judge/lane_scripts.hpp"
#include "orders/book/book_file.hpp"
#include "orders/checking/campaign.hpp"
#include "properties/support/testing.hpp"
#include "spec/laws/probes/probes.hpp"
#include "tools/snapshot/encoding.hpp"

namespace {

void print_checksum(const std::string& name, std::uint64_t cases,
                    const std::function<Json(std::uint64_t)>& generate) {
  std::string all;
  for (std::uint64_t index = 0; index < cases; ++index) all += one_line(generate(index));
  EXPECT_TRUE(all.starts_with(one_line(generate(0)))) << name;
  EXPECT_FALSE(all.starts_with(one_line(generate(cases + 1)))) << name;
  std::cout << "cases of " << name << ": " << tools::checksum_of(all) << '\n';
}

Json rolled(std::uint64_t index, const std::function<Json()>& generate) {
  Json json;
  fuzz::with_seed(1, index, [&] { json = generate(); });
  return json;
}

TEST(seeds, give_the_same_cases_each_time) {
  print_checksum("floors", 40, [](auto index) { return to_json(fuzz::generate_case(1, index)); });
  print_checksum("belts", 20, [](auto index) {
    return to_json(fuzz::generate_case(1, index, {.required = {fuzz::Feature::no_machines}}));
  });
  print_checksum("books", 20,
                 [](auto index) { return to_json(orders::generate_book(1, index, {})); });
  print_checksum("lanes", 20, [](auto index) {
    return rolled(index, [] { return script_json(oracle::any_lane_script({})); });
  });
  print_checksum("probes", 4 * laws::probes().size(), [](auto index) {
    return rolled(index, [&] {
      const auto floor = laws::floor_of(laws::probes()[index % laws::probes().size()], fuzz::roll);
      return floor ? to_json(*floor) : Json{};
    });
  });
}

}  // namespace
