"""The threshold degree of a class."""

from __future__ import annotations

from verifier.api.arguments import checked
from verifier.formats.inputs import ClassLike, read_class
from verifier.formats.writing import PathLike
from verifier.margins.degree.question import ThresholdDegree
from verifier.model.memory import Size
from verifier.model.run import Run
from verifier.questions.answer import Answer
from verifier.questions.settling import settle


@checked
def threshold_degree(
    concepts: ClassLike,
    *,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: Size | None = None,
    certificate: PathLike | None = None,
) -> Answer:
    """The least d such that every concept is the sign of a polynomial of degree d.

    The details are a worst `concept`, its `polynomial`, and a `distribution` that rules out a lower degree.

    >>> threshold_degree("formula:x1 & x2 | x3 & x4").value
    Fraction(2, 1)
    """
    run = Run.start(time_limit, memory_limit, jobs=jobs)
    return settle(ThresholdDegree(read_class(concepts)), run, certificate=certificate)
