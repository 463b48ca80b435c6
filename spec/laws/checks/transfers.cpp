#include "spec/laws/checks/transfers.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/edmonds_karp_max_flow.hpp>

namespace floorproof::laws {
namespace {

using FlowTraits = boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>;

struct Arc {
  std::int64_t capacity = 0;
  std::int64_t residual = 0;
  FlowTraits::edge_descriptor reverse{};
};

using FlowGraph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Arc>;
using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

FlowTraits::edge_descriptor add_arc(FlowGraph& graph, std::size_t from, std::size_t to,
                                    Amount capacity) {
  const auto forward = boost::add_edge(from, to, {capacity.value}, graph).first;
  graph[forward].reverse = boost::add_edge(to, from, {.reverse = forward}, graph).first;
  return forward;
}

/// A holder whose surplus cannot all be passed on to holders that are short.
std::optional<HolderId> left_with_surplus(const std::vector<Amount>& surplus, const Pairs& arcs) {
  if (std::ranges::none_of(surplus, [](Amount amount) { return amount > Amount{}; })) return {};
  const std::size_t source = surplus.size();
  const std::size_t sink = source + 1;
  FlowGraph graph{sink + 1};
  for (const auto& [from, to] : arcs) add_arc(graph, from, to, unlimited(one_unit) * 100);
  std::vector<std::pair<HolderId, FlowTraits::edge_descriptor>> debts;
  for (std::size_t i = 0; i < surplus.size(); ++i) {
    if (surplus[i] < Amount{}) add_arc(graph, i, sink, -surplus[i]);
    if (surplus[i] > Amount{})
      debts.emplace_back(id_at<HolderId>(i), add_arc(graph, source, i, surplus[i]));
  }
  boost::edmonds_karp_max_flow(graph, source, sink,
                               boost::capacity_map(boost::get(&Arc::capacity, graph))
                                   .residual_capacity_map(boost::get(&Arc::residual, graph))
                                   .reverse_edge_map(boost::get(&Arc::reverse, graph)));
  for (const auto& [holder, arc] : debts)
    if (graph[arc].residual > 0) return holder;
  return std::nullopt;
}

}  // namespace

// Transfers have no upper bound, so by Hoffman's theorem two separate questions settle it: can the
// least that each must give be placed, and can the least that each must receive be found?
std::optional<HolderId> Transfers::unbalanced(
    const std::function<bool(const Transfer&)>& uses) const {
  Pairs forward;
  Pairs backward;
  for (const Transfer& transfer : possible) {
    if (!uses(transfer)) continue;
    forward.emplace_back(number(transfer.from), number(transfer.to));
    backward.emplace_back(number(transfer.to), number(transfer.from));
  }
  std::vector<Amount> must_give;
  std::vector<Amount> must_receive;
  for (const Range& range : given) {
    must_give.push_back(range.least);
    must_receive.push_back(-range.most);
  }
  if (const auto holder = left_with_surplus(must_give, forward)) return holder;
  return left_with_surplus(must_receive, backward);
}

}  // namespace floorproof::laws
