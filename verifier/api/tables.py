"""Parameters of many classes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from verifier.api.arguments import checked
from verifier.families.base import ConceptClass
from verifier.families.registry import FAMILIES
from verifier.formats.inputs import ClassLike
from verifier.formats.series import Series, read_series
from verifier.formats.strings import split_class_string
from verifier.formats.writing import PathLike
from verifier.model.memory import Size
from verifier.model.run import Run
from verifier.quantities.profile import SHARE_BEFORE_PROVING
from verifier.questions.answer import Answer
from verifier.questions.settling import Drawing, settle
from verifier.tables.output import as_csv
from verifier.tables.question import Rows, Tabulation


@checked
def table(
    *classes: ClassLike | Series,
    only: str | Iterable[str] | None = None,
    claim: str | None = None,
    csv: PathLike | None = None,
    effort: int = 1,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: Size | None = None,
    certificate: PathLike | None = None,
) -> Answer:
    """The detail `rows` has the `class`, `settings` and `parameters` of each class, the last as `profile` gives them.

    One setting of a class string may be a range. A `claim` may name parameters and settings, and gives a `verdict`.
    All cells share the time limit, and each has a budget of work, which `effort` multiplies.

    >>> answer = table("parity:n=1..3", only="vc", claim="vc == n")
    >>> answer.verdict, [int(row["parameters"]["vc"].value) for row in answer.rows]
    ('holds', [1, 2, 3])
    """
    run = Run.start(time_limit, memory_limit, effort=effort, least_effort=1, jobs=jobs)
    sources = [source for given in classes for source in _each_class(given)]
    question = Tabulation.of([read_series(source, place) for place, source in enumerate(sources, 1)], only, claim)
    if certificate is not None:
        question = replace(question, search_share=SHARE_BEFORE_PROVING)
    as_file = Drawing[Rows]("csv", csv, lambda result: as_csv(result.found or ()))
    return settle(question, run, certificate=certificate, drawings=[as_file])


def _each_class(given: Any) -> Iterable[Any]:
    """A list of rows, sets or functions is one class, as it is everywhere. One that holds a class is several."""

    def is_class(item: object) -> bool:
        if isinstance(item, str):
            kind = split_class_string(item)[0]
            return kind in (*FAMILIES, "zoo") or (kind == "rows" and "," in item)
        return isinstance(item, Series) or (isinstance(item, ConceptClass) and item.only_member is None)

    return given if isinstance(given, list | tuple) and any(map(is_class, given)) else [given]
