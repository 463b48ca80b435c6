// Order books as files: our JSON, and job shops as they are published.
#pragma once

#include "orders/book/book.hpp"
#include "spec/format/json.hpp"

namespace floorproof::orders {

enum class Design : std::uint8_t { repaired, as_written };
constexpr auto words_for(Design) { return word_list("repaired", "as-written"); }

constexpr Repairs repairs_of(Design design) {
  return design == Design::as_written ? as_written : Repairs{};
}

enum class ShopLayout : std::uint8_t { or_library, taillard, flexible };
constexpr auto words_for(ShopLayout) { return word_list("or-library", "taillard", "flexible"); }

/// What to read of a file of job shops, where the file leaves a choice.
struct ShopChoice {
  std::optional<ShopLayout> layout{};
  /// Its name in any case, or its number from 1.
  std::string instance{};
};

/// These throw BadInput, and return only valid books. `design` stands in for the file's profile.
/// The first tells the two formats apart by how the text starts.
Book read_book(const std::string& path, std::optional<Design> design = {},
               const ShopChoice& choice = {});
Book parse_book(const std::string& file_name, std::string bytes, std::optional<Design> design = {},
                const ShopChoice& choice = {});
/// One slot to a machine, and no bots. The text is UTF-8.
Book parse_job_shop(const std::string& file_name, std::string_view text,
                    const ShopChoice& choice = {});

Json to_json(const Book& book);

}  // namespace floorproof::orders
