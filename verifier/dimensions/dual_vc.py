"""The dual VC dimension."""

from __future__ import annotations

from collections.abc import Iterator

from verifier.dimensions.vc import halvings, shattered_sets
from verifier.model import bits
from verifier.model.bounds import UNBOUNDED, Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.domain import Points
from verifier.model.literals import literal_masks
from verifier.model.matrix import Matrix
from verifier.model.run import Run
from verifier.quantities.quantity import Quantity, maximum


class DualVcDimension(Quantity[tuple[int, ...]]):
    """The most concepts that the points label in every way: the VC dimension of the transpose. It is -1 on no points.

    What is found is the rows of those concepts.
    """

    title = "the dual VC dimension"

    @property
    def unknown(self) -> Result[tuple[int, ...]]:
        return Result(Bound(-1, Ground.DEFINITION), UNBOUNDED)

    def narrow(self, run: Run) -> Iterator[Result[tuple[int, ...]]]:
        if not self.matrix.width:
            yield Result.exactly(-1, Ground.DEFINITION)
            return
        columns = dict.fromkeys(literal_masks(self.matrix)[1::2])
        transpose = Matrix(Points.numbered(len(self.matrix)), bits.from_tables(columns, len(self.matrix)))
        yield from maximum(((len(rows), rows) for rows in shattered_sets(transpose)), halvings(transpose))

    def evidence(self, result: Result[tuple[int, ...]]) -> Json:
        return {} if result.found is None else {"lower": list(map(self.row_text, result.found))}

    def witness(self, result: Result[tuple[int, ...]]) -> Json:
        if not result.found:
            return {}
        texts = list(map(self.row_text, result.found))
        points: dict[str, str] = {}
        for name, labels in zip(self.matrix.domain.names(), zip(*texts, strict=True), strict=True):
            points.setdefault("".join(labels), name)
        return {"shattered": texts, "patterns": dict(sorted(points.items()))}
