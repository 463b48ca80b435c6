// A file of job shops as lines of words, and the instances in it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace floorproof::orders {

struct ShopWord {
  std::string_view text;
  std::size_t line = 0;
  std::size_t column = 0;

  std::optional<double> value() const;
};

/// It is never empty.
using ShopLine = std::vector<ShopWord>;

/// Without blank lines, and what follows a `#`.
std::vector<ShopLine> shop_lines(std::string_view text);

bool is_all_numbers(const ShopLine& line);

/// The lines of the instance with that name or number, or of the only one. Throws BadInput.
std::span<const ShopLine> instance_in(const std::string& file_name, std::span<const ShopLine> lines,
                                      const std::string& name);

}  // namespace floorproof::orders
