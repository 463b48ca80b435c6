#include "model/symbolic/path.hpp"

namespace symbolic {
namespace {

/// Asks for values that leave the paths so far, and runs on them, until Z3 says that none do.
class Search {
 public:
  Search(const std::function<void(Inputs&)>& run,
         const std::function<bool(const Values&)>& finished, SearchLimits limits)
      : run_{run}, finished_{finished}, paths_left_{limits.paths} {
    solver_.set("arith.solver", 2U);
    solver_.set("rlimit", limits.effort);
    // Z3 would take Ctrl-C for itself, and only give up on one question.
    solver_.set("ctrl_c", false);
  }

  bool cover_all() { return cover(Path{z3::model{context_}, run_}, 0); }

 private:
  /// Covers all values that share the path's first `shared` decisions, which the solver holds.
  bool cover(const Path& path, std::size_t shared) {
    if (paths_left_-- == 0) throw Unfinished{"it has too many paths"};
    if (!finished_(path.values())) return false;
    if (shared == path.decisions().size()) return true;
    solver_.add(path.ranges_from(shared));
    solver_.add(!all_of(path, shared, path.decisions().size()));
    for (z3::check_result answer{}; (answer = solver_.check()) != z3::unsat;) {
      if (answer == z3::unknown) throw Unfinished{"Z3 could not decide if a path is left"};
      const Path other{solver_.get_model(), run_};
      const std::size_t apart = first_difference(path, other, shared) + 1;
      const z3::expr region = all_of(other, shared, apart);
      solver_.push();
      solver_.add(region);
      if (!cover(other, apart)) return false;
      solver_.pop();
      solver_.add(!region);
    }
    return true;
  }

  static std::size_t first_difference(const Path& a, const Path& b, std::size_t shared) {
    const auto [mine, theirs] =
        std::ranges::mismatch(a.decisions(), b.decisions(), {}, &z3::expr::id, &z3::expr::id);
    const auto place = static_cast<std::size_t>(mine - a.decisions().begin());
    if (place < shared || mine == a.decisions().end() || theirs == b.decisions().end())
      throw Unfinished{"two runs with the same decisions went on differently"};
    return place;
  }

  z3::expr all_of(const Path& path, std::size_t from, std::size_t to) {
    z3::expr_vector decisions{context_};
    for (; from < to; ++from) decisions.push_back(path.decisions()[from]);
    return z3::mk_and(decisions);
  }

  const std::function<void(Inputs&)>& run_;
  const std::function<bool(const Values&)>& finished_;
  std::int64_t paths_left_;
  z3::context context_;
  z3::solver solver_{context_, z3::solver::simple{}};
};

}  // namespace

bool search(const std::function<void(Inputs&)>& run,
            const std::function<bool(const Values&)>& finished, SearchLimits limits) {
  return Search{run, finished, limits}.cover_all();
}

}  // namespace symbolic
