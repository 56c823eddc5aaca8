"""Every parameter of a class."""

from __future__ import annotations

from collections.abc import Iterable

from verifier.api.arguments import checked
from verifier.formats.inputs import ClassLike, read_class
from verifier.formats.writing import PathLike
from verifier.model.memory import Size
from verifier.model.run import Run
from verifier.quantities.profile import Profile, parameter_names
from verifier.questions.answer import Answer
from verifier.questions.settling import settle


@checked
def profile(
    concepts: ClassLike,
    *,
    only: str | Iterable[str] | None = None,
    effort: int = 1,
    certificate: PathLike | None = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: Size | None = None,
) -> Answer:
    """The detail `parameters` maps each name to an answer, whose details are its witness.

    Each parameter gets a budget of work, which `effort` multiplies, and a fair share of the time limit.

    >>> profile("conjunction:n=3", only="vc,rtd").parameters["vc"].value
    Fraction(3, 1)
    """
    question = Profile(read_class(concepts), parameter_names(only))
    run = Run.start(time_limit, memory_limit, effort=effort, least_effort=1, jobs=jobs)
    return settle(question, run, certificate=certificate)
