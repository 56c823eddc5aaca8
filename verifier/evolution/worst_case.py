"""What `evolve` finds, as plain data that needs neither the landscape nor a chain."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from verifier.evolution.chain import Experiment
from verifier.evolution.construction import Compiled
from verifier.evolution.sampling import SampledFitness
from verifier.evolution.selection import EXACT, AdversarialFitness
from verifier.evolution.success import Chance
from verifier.evolution.traps import Trap
from verifier.families.base import Representation
from verifier.model.distribution import Distribution
from verifier.statistical.protocol import Cost


@dataclass(frozen=True)
class ConstructionSize:
    """The learner's cost, and the q and Δ that N(A) takes from it (Feldman 2008, Theorem 4.3)."""

    cost: Cost
    queries: int
    drift: Fraction


@dataclass(frozen=True)
class Conditions:
    """What all targets share: the options with their defaults filled in, and how well constants perform."""

    epsilon: Fraction
    generations: int
    samples: int | None
    error: Fraction | None
    error_is_strict: bool
    construction: ConstructionSize | None
    """None unless the landscape was compiled from a learner."""
    targets: int
    constant_suffices: int
    """On how many targets the constant 1 or -1 succeeds."""
    worst_best_constant: Fraction

    @classmethod
    def of(cls, experiment: Experiment, constants: Sequence[Fraction]) -> Conditions:
        """Those of the experiment. `constants` has the best constant's performance on each target, one or more."""
        fitness, landscape = experiment.fitness, experiment.landscape
        adversary = fitness if isinstance(fitness, AdversarialFitness) and fitness is not EXACT else None
        construction = None
        if isinstance(landscape, Compiled):
            construction = ConstructionSize(landscape.cost, landscape.queries, landscape.drift)
        return cls(
            epsilon=1 - experiment.goal,
            generations=experiment.generations,
            samples=fitness.size if isinstance(fitness, SampledFitness) else None,
            error=adversary.error if adversary else None,
            error_is_strict=adversary is not None and adversary.strict,
            construction=construction,
            targets=len(constants),
            constant_suffices=sum(performance > experiment.goal for performance in constants),
            worst_best_constant=min(constants),
        )

    @property
    def vacuous(self) -> bool:
        """Whether a constant succeeds on every target, so that nothing needs to evolve."""
        return self.constant_suffices == self.targets


@dataclass(frozen=True)
class ChainKey:
    """What, beside the experiment, fixes a `Chain`."""

    position: int
    """That of its target in the listing."""
    negligible: float
    exact: bool


@dataclass(frozen=True)
class SolvedChain:
    """What the worst target's Markov chain showed."""

    key: ChainKey
    states: int
    by_generation: Mapping[int, Chance]
    obstacle: str | None
    """As in `Worst`."""
    traps: Sequence[Trap] | None = None
    """None until the bounds are final."""


@dataclass(frozen=True)
class WorstCase:
    """The target and the start with the least chance of success so far."""

    conditions: Conditions
    target: Representation
    start: str
    best_constant: Fraction
    """The performance of the better constant on this target."""
    chain: SolvedChain | None
    """None if the chance is simulated."""
    distribution: Distribution | None = None
    """The worst so far, if the question is about all of them."""
