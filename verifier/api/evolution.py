"""The probability that evolution succeeds."""

from __future__ import annotations

from verifier.api.arguments import checked
from verifier.evolution import setup
from verifier.evolution.question import ChanceOfSuccess
from verifier.formats.distributions import DistributionLike, read_one_or_all
from verifier.formats.inputs import ClassLike, read_class, read_companion_if_any
from verifier.formats.writing import PathLike
from verifier.model.errors import BadInput
from verifier.model.memory import Size
from verifier.model.numbers import Rational
from verifier.model.run import Run
from verifier.questions.answer import Answer
from verifier.questions.settling import Drawing, settle
from verifier.statistical.learners import read_epsilon


@checked
def evolve(
    concepts: ClassLike,
    epsilon: Rational,
    *,
    landscape: setup.LandscapeLike | None = None,
    learner: setup.LearnerLike | None = None,
    distribution: DistributionLike = "uniform",
    generations: int | None = None,
    fitness: str | None = None,
    samples: int | None = None,
    error: Rational | None = None,
    start: str | None = None,
    target: ClassLike | None = None,
    ever: bool = False,
    simulate: bool = False,
    runs: int | None = None,
    dot: PathLike | None = None,
    certificate: PathLike | None = None,
    seed: int = 0,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: Size | None = None,
) -> Answer:
    """The probability of a performance above 1 - ε after exactly `generations`, for the worst target.

    The algorithm is `landscape`, or else N(A) for `learner` or the family's own. `start="any"` takes the worst start
    too. `fitness` is "exact", "adversarial" (within `error`) or "sampled" (on `samples` points).
    `distribution="all"` takes the worst distribution too.

    >>> import verifier
    >>> verifier.evolve("conjunction:n=2", "1/4", fitness="adversarial").evolves
    True
    """
    if dot is not None and simulate:
        raise BadInput("a simulation has no chain to write as DOT")
    family, accuracy = read_class(concepts), read_epsilon(epsilon)
    question = ChanceOfSuccess(
        family,
        epsilon=accuracy,
        fitness=setup.fitness_name(fitness, sampled=simulate or samples is not None, adversarial=error is not None),
        distribution=read_one_or_all(distribution, family.domain),
        distribution_name=setup.source_name(distribution),
        targets=read_companion_if_any(target, family.domain, "target"),
        landscape=None if landscape is None else setup.given_landscape(landscape, family, accuracy),
        landscape_name=setup.source_name(landscape),
        learner=learner,
        generations=generations,
        samples=samples,
        error=error,
        start=start,
        ever=ever,
        simulate=simulate,
        runs=runs,
    )
    return settle(
        question,
        Run.start(time_limit, memory_limit, seed=seed, jobs=jobs),
        certificate=certificate,
        drawings=[Drawing("dot", dot, question.draw_chain)],
    )
