"""The sign-rank of a class."""

from __future__ import annotations

from verifier.api.arguments import checked
from verifier.formats.inputs import ClassLike, read_class
from verifier.formats.writing import PathLike
from verifier.margins.sign_rank.question import SignRank
from verifier.model.memory import Size
from verifier.model.run import Run
from verifier.questions.answer import Answer
from verifier.questions.settling import settle


@checked
def sign_rank(
    concepts: ClassLike,
    *,
    effort: int = 1,
    seed: int = 0,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: Size | None = None,
    certificate: PathLike | None = None,
) -> Answer:
    """The least rank of a real matrix that is positive where a concept is true, and negative where it is false.

    The details are that matrix's factors: `functions` on the points, and a row of `weights` for each concept.

    >>> import verifier
    >>> verifier.sign_rank("singletons:points=10").value
    Fraction(3, 1)
    """
    run = Run.start(time_limit, memory_limit, effort=effort, seed=seed, jobs=jobs)
    return settle(SignRank(read_class(concepts)), run, certificate=certificate)
