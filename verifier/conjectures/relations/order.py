"""The Hasse diagram of "never larger than"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from verifier.conjectures.relations.gaps import Gap
from verifier.formats.dot import quote
from verifier.model.numbers import show

Node = tuple[str, ...]
"""Parameters that are always equal."""


@dataclass(frozen=True)
class Order:
    """What the gaps prove. An edge goes up from a node to one that is never smaller, with no third between them."""

    nodes: list[Node]
    edges: dict[tuple[Node, Node], Gap]
    """With the most by which the upper end exceeds the lower."""
    open_pairs: int
    """The ordered pairs of which it is not known whether the left is ever larger."""

    @classmethod
    def of(cls, gaps: Sequence[Gap]) -> Order:
        """The order among all the parameters of these gaps."""
        between = {(gap.left, gap.right): gap for gap in gaps}
        never_larger = {pair for pair, gap in between.items() if gap.upper <= 0}
        alike: dict[str, Node] = {}
        for name in dict.fromkeys(gap.left for gap in gaps):
            first = next((other for other in alike if {(name, other), (other, name)} <= never_larger), name)
            alike[first] = (*alike.get(first, ()), name)
        edges = {
            (alike[low], alike[high]): between[high, low]
            for low, high in permutations(alike, 2)
            if (low, high) in never_larger and not any({(low, each), (each, high)} <= never_larger for each in alike)
        }
        return cls(list(alike.values()), edges, sum((gap.lower or 0) <= 0 < gap.upper for gap in gaps))

    def caption(self, scope: str) -> str:
        """How to read the diagram."""
        caption = f"Upwards, a parameter is never smaller {scope}.\nEach edge has the largest gap."
        return caption + (f" Undecided pairs are not drawn: {self.open_pairs}." if self.open_pairs else "")

    def to_dot(self, scope: str) -> str:
        """The diagram for Graphviz."""
        names = {node: f"n{place}" for place, node in enumerate(self.nodes)}
        lines = ["rankdir=BT", f"label={quote(self.caption(scope))}", "node [shape=box, style=rounded]"]
        lines += ["edge [arrowhead=none, fontsize=11]"]
        lines += (f"{names[node]} [label={quote(node_label(node))}]" for node in self.nodes)
        for (low, high), gap in self.edges.items():
            lines.append(f"{names[low]} -> {names[high]} [label={quote(' ' + gap_label(gap))}]")
        return "digraph relations {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


def node_label(node: Node) -> str:
    """Its names, a line each."""
    return "\n= ".join(node)


def gap_label(gap: Gap) -> str:
    """`2`, or `1..3` while it has only bounds."""
    if gap.value is not None:
        return show(gap.value)
    return f"{'?' if gap.lower is None else show(gap.lower)}..{show(gap.upper)}"
