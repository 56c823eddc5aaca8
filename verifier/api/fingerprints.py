"""Approximate fingerprints."""

from __future__ import annotations

from verifier.api.arguments import checked
from verifier.equivalence.best_share import BestShare
from verifier.equivalence.worst_subclass import WorstSubclass
from verifier.formats.inputs import ClassLike, SampleLike, read_class, read_companion_if_any, read_sample
from verifier.formats.writing import PathLike
from verifier.model.memory import Size
from verifier.model.run import Run
from verifier.questions.answer import Answer
from verifier.questions.settling import settle


@checked
def fingerprint(
    concepts: ClassLike,
    *,
    hypotheses: ClassLike | None = None,
    sample: SampleLike | None = None,
    worst_subclass: bool = False,
    engine: str = "auto",
    seed: int = 0,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: Size | None = None,
    certificate: PathLike | None = None,
) -> Answer:
    """The largest share of the consistent concepts that one hypothesis agrees with at every point.

    Every hypothesis has an α-approximate fingerprint exactly when α exceeds this value. With `worst_subclass`, the
    least such value over subclasses of two or more, with the `subclass` and the `fingerprints`.
    A class that cannot be listed gets an estimate, with its `guarantee` and its `measure`.

    >>> fingerprint("conjunction:n=3").value
    Fraction(5, 7)
    >>> fingerprint("conjunction:n=3", worst_subclass=True).value
    Fraction(1, 4)
    """
    family = read_class(concepts, sample=sample)
    labelled, allowed = (
        read_sample(sample, family.domain),
        read_companion_if_any(hypotheses, family.domain, "hypotheses"),
    )
    run = Run.start(time_limit, memory_limit, seed=seed, jobs=jobs)
    if worst_subclass:
        return settle(WorstSubclass(family, allowed, engine, labelled), run, certificate=certificate)
    return settle(BestShare(family, allowed, engine, labelled, may_estimate=True), run, certificate=certificate)
