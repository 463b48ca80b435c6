// Symbolic integers, words and truths, for kernels to be instantiated with.
//
// None converts to bool, so a kernel that branches on one does not compile.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace floorproof::proofs {

enum class NodeId : std::uint32_t {};

/// All that one lemma has said. Terms are written on the sheet that is open on their thread.
struct Sheet {
  enum class Operator : std::uint8_t {
    number,
    truth,
    unknown_number,
    unknown_truth,
    add,
    subtract,
    multiply,
    quotient,
    remainder,
    less,
    at_most,
    equal,
    both,
    either,
    negation,
    select,
    word,
    unknown_word,
    bit_and,
    bit_or,
    shift_left,
    shift_right,
  };
  struct Node {
    Operator op = Operator::number;
    std::array<NodeId, 3> operands{};
    /// A constant, the bits of a shift, or an unknown's place in `unknowns`.
    std::int64_t value = 0;
  };
  struct Named {
    std::string name;
    NodeId node{};
  };

  std::vector<Node> nodes;
  std::vector<Named> unknowns;
  std::vector<NodeId> hypotheses;
  std::vector<Named> goals;
  /// Also makes a goal of each sum, difference and product fitting in 64 bits.
  bool watch_overflow = false;
};

/// Keeps a sheet open while it lives.
class OpenSheet {
 public:
  explicit OpenSheet(Sheet& sheet);
  OpenSheet(const OpenSheet&) = delete;
  OpenSheet& operator=(const OpenSheet&) = delete;
  ~OpenSheet();
};

class Formula {
 public:
  explicit Formula(bool truth);
  explicit Formula(NodeId node) : node_{node} {}
  static Formula unknown(const std::string& name);
  NodeId node() const { return node_; }

  friend Formula operator&&(Formula a, Formula b);
  friend Formula operator||(Formula a, Formula b);
  friend Formula operator!(Formula a);
  friend Formula operator==(Formula a, Formula b);
  friend Formula select(Formula condition, Formula if_true, Formula if_false);

 private:
  NodeId node_;
};

class Term {
 public:
  explicit Term(std::int64_t constant);
  explicit Term(NodeId node) : node_{node} {}
  static Term unknown(const std::string& name);
  NodeId node() const { return node_; }

  friend Term operator+(Term a, Term b);
  friend Term operator-(Term a, Term b);
  friend Term operator*(Term a, Term b);
  /// Each makes a goal of its numerator being at least zero and its divisor above zero.
  friend Term operator/(Term a, Term b);
  friend Term operator%(Term a, Term b);
  friend Formula operator<(Term a, Term b);
  friend Formula operator<=(Term a, Term b);
  friend Formula operator==(Term a, Term b);
  friend Term select(Formula condition, Term if_true, Term if_false);

 private:
  NodeId node_;
};

/// A word of 64 bits, which wraps as std::uint64_t does.
class Bits {
 public:
  explicit Bits(std::uint64_t constant);
  explicit Bits(NodeId node) : node_{node} {}
  static Bits unknown(const std::string& name);
  NodeId node() const { return node_; }

  friend Bits operator&(Bits a, Bits b);
  friend Bits operator|(Bits a, Bits b);
  friend Bits operator-(Bits a, Bits b);
  /// Each throws for a shift outside 0 to 63, which C++ leaves undefined.
  friend Bits operator<<(Bits a, int bits);
  friend Bits operator>>(Bits a, int bits);
  friend Formula operator==(Bits a, Bits b);

 private:
  NodeId node_;
};

inline constexpr std::string_view division_goal = "each division is of a natural by a positive";
inline constexpr std::string_view overflow_goal = "each result fits in 64 bits";

}  // namespace floorproof::proofs
