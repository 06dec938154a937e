"""Matchings and flows. This is the only caller of the graph libraries."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

# rustworkx takes weights of up to 127 bits, but its sums overflow unnoticed from 126.
MAX_WEIGHT_BITS = 120

type Edge = tuple[int, int, int]
"""Two vertices, numbered from 0, and the weight of pairing them."""


class Arc(NamedTuple):
    """A way between two nodes, what each unit that takes it costs, and how many may."""

    source: Hashable
    target: Hashable
    cost: int
    capacity: int


def best_matching(size: int, edges: Sequence[Edge]) -> dict[int, int]:
    """Pair as many of `size` vertices as possible and, among those ways, take the heaviest.

    Each paired vertex maps to its partner.
    """
    if _too_heavy(edges):
        raise OverflowError(f"A matching weight needs more than {MAX_WEIGHT_BITS} bits.")
    return _by_rustworkx(size, edges, most_pairs=True)


def heaviest_matching(size: int, edges: Sequence[Edge]) -> dict[int, int]:
    """The pairs of greatest total weight, however few they are.

    Weights may have any size, but beyond `MAX_WEIGHT_BITS` it takes some 100 times as long.
    """
    if not _too_heavy(edges):
        return _by_rustworkx(size, edges, most_pairs=False)
    import networkx  # type: ignore[import-untyped]  # Slow to import, and seldom needed.

    graph = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return _partners(networkx.max_weight_matching(graph))


def cheapest_flow(supplies: Mapping[Hashable, int], arcs: Sequence[Arc]) -> list[int] | None:
    """How much each arc carries when every supply reaches a node with a negative one, if it can."""
    import networkx

    graph = networkx.MultiDiGraph()
    graph.add_nodes_from((node, {"demand": -supply}) for node, supply in supplies.items())
    for key, arc in enumerate(arcs):
        graph.add_edge(arc.source, arc.target, key, capacity=arc.capacity, weight=arc.cost)
    try:
        _, flow = networkx.network_simplex(graph)
    except networkx.NetworkXUnfeasible:
        return None
    return [flow[arc.source][arc.target][key] for key, arc in enumerate(arcs)]


def _too_heavy(edges: Sequence[Edge]) -> bool:
    return max(map(int.bit_length, map(itemgetter(2), edges)), default=0) > MAX_WEIGHT_BITS


def _by_rustworkx(size: int, edges: Sequence[Edge], *, most_pairs: bool) -> dict[int, int]:
    if not edges:
        return {}
    import rustworkx  # Many rounds need no matching, and then the command starts sooner.

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * size)
    graph.add_edges_from(edges)
    return _partners(rustworkx.max_weight_matching(graph, most_pairs, weight_fn=int))


def _partners(pairs: Iterable[tuple[int, int]]) -> dict[int, int]:
    return {one: other for pair in pairs for one, other in (pair, pair[::-1])}
