"""The least integer weight of one function, by branch and bound on the margin's linear program.

The program's value, rounded up to an odd number, is a lower bound. Its solution, scaled and rounded, gives an upper
one. Each concept that may still be the heaviest of its class is then searched, least bound first. A split is on an
integer combination of the weights, chosen by lattice reduction, or else on one weight. Interchangeable variables may
need different integer weights, so they are not merged.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from verifier.families.basis import least_odd
from verifier.margins.branching import Node, Program
from verifier.margins.constraints import Constraints, Tabled
from verifier.margins.margin import Margin, solve_margin
from verifier.margins.sums import Voters
from verifier.model.bits import Labels
from verifier.model.limits import Limit
from verifier.model.numbers import Value
from verifier.model.run import tick
from verifier.solvers.lp_rows import Scaled

BRANCHES = Limit("BRANCHES", 2**15, "branches")
_GROWTH = Fraction(5, 4)


@dataclass(frozen=True)
class Tree:
    """The first `size` splits of a search, which may have gone on since."""

    root: Node
    splits: list[tuple[Node, Node, Node]] = field(default_factory=list)
    """A node and its two children."""
    size: int = 0

    def preorder(self) -> Iterator[tuple[Node, tuple[Node, ...]]]:
        """Each node with its children."""
        children = {parent: (first, second) for parent, first, second in self.splits[: self.size]}
        pending = [self.root]
        while pending:
            node = pending.pop()
            yield node, children.get(node, ())
            pending += reversed(children.get(node, ()))


@dataclass(frozen=True)
class Weight:
    """Two bounds and the evidence for each."""

    lower: Value
    tree: Tree
    weights: dict[int, int]
    """By position in the basis, without zeros. Empty while none are known."""

    @property
    def upper(self) -> Value:
        return total(self.weights)


def total(weights: dict[int, int]) -> Value:
    """The bound that weights prove, which is infinite for none."""
    return sum(map(abs, weights.values())) or math.inf


def from_margin(margin: Margin) -> Weight:
    """What the witnesses of a margin say of the weight, with no further work."""
    root = Node((), dict(margin.distribution.masses.items()), 1 / margin.upper if margin.upper else math.inf)
    return Weight(least_odd(root.bound), Tree(root), _odd(margin.weights))


def weight_bounds(target: Labels, voters: Voters) -> Iterator[Weight]:
    """As `solve_weight`, for a function that is given by its labels."""
    return solve_weight(Tabled(target, voters))


def solve_weight(constraints: Constraints, *, branch: bool = True) -> Iterator[Weight]:
    """Ever closer bounds on the weight. They meet in the last, unless branching is off or at its limit."""
    program = Program(constraints)
    lightest: dict[int, int] = {}
    for margin in solve_margin(constraints):
        best = from_margin(margin)
        lightest = min(best.weights, lightest, key=total)
        yield (best := replace(best, weights=lightest))
    if best.lower == best.upper:
        return
    least = int(margin.lower * total(margin.weights))
    optimum = Scaled([margin.weights.get(voter, 0) for voter in range(constraints.columns)], least)
    # Rounding moves a sum by at most half the number of weights, so a larger scale always works.
    scale = Fraction(1)
    while scale / margin.lower < best.upper:
        best = _improved(best, program, optimum, scale)
        scale *= _GROWTH
    yield best
    if branch:
        yield from _branching(program, replace(best, tree=Tree(replace(best.tree.root, weights=optimum))))


def _branching(program: Program, best: Weight) -> Iterator[Weight]:
    """Always split a leaf of least bound, since that is the bound of the tree, and among those a deepest."""
    root, splits, most = best.tree.root, best.tree.splits, BRANCHES.value
    leaves = [(best.lower, 0, 0, root)]
    while best.lower < best.upper and len(splits) < most:
        tick()
        parent = heapq.heappop(leaves)[-1]
        assert parent.weights is not None, "a leaf below the best weights is solved to its optimum"
        branch = program.split(parent, parent.weights)
        first, second = (program.child(parent, side, best.upper - 2) for side in (branch, branch.opposite()))
        splits.append((parent, first, second))
        for order, child in enumerate((first, second), 2 * len(splits)):
            heapq.heappush(leaves, (least_odd(child.bound), -len(child.path), order, child))
            if child.weights is not None:
                best = _improved(best, program, child.weights)
        yield (best := Weight(leaves[0][0], Tree(root, splits, len(splits)), best.weights))


def _improved(best: Weight, program: Program, real: Scaled, scale: Fraction = Fraction(1)) -> Weight:
    """With the real weights scaled and rounded, if those are lighter and still compute the target."""
    unit = real.denominator * scale.denominator
    rounded = [(2 * part * scale.numerator + unit) // (2 * unit) for part in real.numerators]
    weights = _odd(dict(enumerate(rounded)))
    whole = [weights.get(voter, 0) for voter in range(len(rounded))]
    if total(weights) < best.upper and program.constraints.least_sum(whole) > 0:
        return replace(best, weights=weights)
    return best


def _odd(weights: dict[int, int]) -> dict[int, int]:
    """Without zeros, and with an even total lowered by 1."""
    kept = {voter: weight for voter, weight in weights.items() if weight}
    if kept and sum(kept.values()) % 2 == 0:
        voter = next(reversed(kept))
        kept[voter] -= 1 if kept[voter] > 0 else -1
    return {voter: weight for voter, weight in kept.items() if weight}
