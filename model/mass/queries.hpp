// What one query asks for, as the calls that configure it are read in turn.
#pragma once

#include "model/mass/processors.hpp"

namespace floorproof::mass {

struct Query {
  struct Use {
    std::string fragment;
    Requirement requirement;
    /// It is only of the entities that the query matches.
    bool is_confined = false;
  };
  std::vector<Use> uses{};
  Filter filter{};
  /// False once something may have taken from the filter.
  bool is_filter_known = true;
  /// It is a local one that others were copied from, and never runs itself.
  bool is_pattern = false;
};

/// Whether a method of this name adds to a query, as far as its name tells.
bool adds_requirement(const std::string& method);

/// `type` is the fragment, tag or subsystem. Returns false if the method is not one that we know.
bool add_requirement(Query& query, const Call& call, const std::string& type, const Location& where,
                     bool is_conditional);
/// The same for one accessor of an `FQueryDefinition`.
bool add_accessor(Query& query, const std::string& accessor, const std::string& type,
                  const Location& where);

/// Whether a method of this name hands out any entity's fragment, whatever the queries say.
bool reaches_fragment(const std::string& method);
/// Whether the statement can only read what that call, which is within `body`, hands it.
bool only_reads(const Call& call, Tokens body);

void add_uses(const Query& query, Processor& processor);

}  // namespace floorproof::mass
