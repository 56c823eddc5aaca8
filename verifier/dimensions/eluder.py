"""The eluder dimension."""

from __future__ import annotations

from collections.abc import Iterator

from verifier.dimensions.trees import maximal, splits
from verifier.model import bits
from verifier.model.bounds import Result
from verifier.model.data import Json
from verifier.model.literals import all_rows, literal_masks, splitting_columns
from verifier.model.matrix import Matrix
from verifier.model.run import Run
from verifier.quantities.quantity import Quantity, maximum

Chain = tuple[int, ...]
"""Literals that some concept has, each of which rules out a concept that has all the earlier ones."""


class EluderDimension(Quantity[Chain]):
    """The longest sequence of pairs (xᵢ, cᵢ) in which cᵢ differs from one concept c at xᵢ, and at no earlier point."""

    title = "the eluder dimension"

    def narrow(self, run: Run) -> Iterator[Result[Chain]]:
        most = min(max(0, len(self.matrix) - 1), len(splitting_columns(self.matrix)))
        yield from maximum(((len(chain), chain) for chain in longer_chains(self.matrix)), most)

    def evidence(self, result: Result[Chain]) -> Json:
        """The chain as a tree, in which the other label of each point leads to a leaf."""
        chain = result.found or ()
        points = [literal // 2 + 1 for literal in chain] + [0]
        below = ((0, point) if literal & 1 else (point, 0) for literal, point in zip(chain, points[1:], strict=True))
        return {"lower": [points[0], *(node for pair in below for node in pair)]}

    def witness(self, result: Result[Chain]) -> Json:
        if not result.found:
            return {}
        masks, alive, sequence = literal_masks(self.matrix), all_rows(self.matrix), []
        for literal in result.found:
            ruled_out = self.row_text(bits.lowest(alive & ~masks[literal]))
            sequence.append({"point": self.matrix.domain.name(literal >> 1), "concept": ruled_out})
            alive &= masks[literal]
        return {"centre": self.row_text(bits.lowest(alive)), "sequence": sequence}


def longer_chains(matrix: Matrix) -> Iterator[Chain]:
    """Chains of growing length, up to the dimension.

    If one label leaves a part of what another leaves, that other can go first. So only maximal sets are tried.
    """
    columns, longest = splitting_columns(matrix), 0
    reached: dict[int, int] = {}
    stack: list[tuple[Chain, int]] = [((), all_rows(matrix))]
    while stack:
        chain, alive = stack.pop()
        if len(chain) > longest:
            longest = len(chain)
            yield chain
        if len(chain) + alive.bit_count() - 1 <= longest or reached.get(alive, -1) >= len(chain):
            continue
        reached[alive] = len(chain)
        if len(chain) + len(ways := splits(alive, columns)) > longest:
            sides = {side: point for _, point, larger in ways for side in (larger, alive ^ larger)}
            for side in reversed(maximal(sides)):
                stack.append(((*chain, 2 * sides[side] + bool(side & columns[sides[side]])), side))
