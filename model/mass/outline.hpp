// The classes, function bodies and name constants of a folder of C++.
#pragma once

#include <deque>
#include <map>

#include "model/mass/tokens.hpp"

namespace floorproof::mass {

struct Location {
  std::string file;
  int line = 0;

  /// As a compiler gives it.
  std::string text() const { return file + "(" + std::to_string(line) + ")"; }
  auto operator<=>(const Location&) const = default;
};

/// Something in the source, and what there is to say of it.
struct Remark {
  Location where;
  std::string text;
  auto operator<=>(const Remark&) const = default;
};

struct Class {
  Location where;
  std::string base{};
  bool is_abstract = false;
  Tokens body{};
  /// The ini that its `UCLASS` names, if it names one.
  std::string config{};
  /// Another of this name is declared too.
  bool has_namesake = false;
};

struct Function {
  std::string name;
  /// Its class, or the namespace that it is written with; empty if neither.
  std::string owner;
  Location where;
  /// The `#if`s that its whole body is under.
  int conditions = 0;
  /// From its first keyword through its initialisers.
  Tokens head;
  Tokens body;
};

struct Constant {
  /// With its namespaces and class, such as `::A::B::Name`.
  std::string full_name;
  Tokens value;
};

struct Outline {
  std::map<std::string, Class> classes;
  /// By their own names, without any scope.
  std::multimap<std::string, Function> functions;
  std::map<std::string, std::vector<const Function*>> by_owner;
  std::multimap<std::string, Constant> constants;
  /// What each `using` or `typedef` of a plain name stands for.
  std::multimap<std::string, std::string> aliases;
  std::vector<Remark> unread;
  /// What the spans point into.
  std::deque<std::vector<Token>> files;
};

Outline outline_of(const std::vector<std::string>& paths);

/// A class and its bases, the root first.
using Lineage = std::vector<std::string>;

/// Every overload, and every version under an `#if`.
std::vector<const Function*> methods_of(const Outline& outline, const std::string& owner,
                                        const std::string& name);
std::vector<const Function*> methods_of(const Outline& outline, const Lineage& lineage);

/// Through any `using` or `typedef` that is of one plain name.
std::string without_alias(const Outline& outline, std::string name);

}  // namespace floorproof::mass
