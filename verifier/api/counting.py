"""Counting the concepts that fit a sample."""

from __future__ import annotations

from verifier.api.arguments import checked
from verifier.formats.inputs import ClassLike, SampleLike, read_class, read_sample
from verifier.formats.writing import PathLike
from verifier.model.memory import Size
from verifier.model.numbers import Rational, exact
from verifier.model.run import Run
from verifier.oracles.counting import Count
from verifier.questions.answer import Answer
from verifier.questions.settling import settle


@checked
def count(
    concepts: ClassLike,
    *,
    sample: SampleLike | None = None,
    approximate: bool = False,
    tolerance: Rational = "4/5",
    confidence: Rational = "4/5",
    engine: str = "auto",
    seed: int = 0,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: Size | None = None,
    certificate: PathLike | None = None,
) -> Answer:
    """How many distinct concepts agree with the sample.

    With `approximate`: an estimate that is within a factor 1 + `tolerance`, with probability `confidence` at least.

    >>> count("conjunction:n=3").value
    Fraction(28, 1)
    """
    family = read_class(concepts, sample=sample)
    accuracy = exact(tolerance, "the tolerance"), exact(confidence, "the confidence")
    question = Count(family, read_sample(sample, family.domain), engine, approximate, *accuracy)
    return settle(question, Run.start(time_limit, memory_limit, seed=seed, jobs=jobs), certificate=certificate)
