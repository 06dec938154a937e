"""Matching in general graphs. This is the only caller of the matching library."""

from collections.abc import Sequence

import rustworkx

# rustworkx takes weights of up to 127 bits, but its sums overflow unnoticed from 126.
MAX_WEIGHT_BITS = 120

type Edge = tuple[int, int, int]
"""Two vertices, numbered from 0, and the weight of pairing them."""


def best_matching(size: int, edges: Sequence[Edge]) -> dict[int, int]:
    """Pair as many of `size` vertices as possible and, among those ways, take the heaviest.

    Each paired vertex maps to its partner.
    """
    if any(weight.bit_length() > MAX_WEIGHT_BITS for _, _, weight in edges):
        raise OverflowError(f"A matching weight needs more than {MAX_WEIGHT_BITS} bits.")
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * size)
    graph.add_edges_from(edges)
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return dict(pairs) | {second: first for first, second in pairs}
