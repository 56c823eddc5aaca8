"""The question of how likely evolution is to succeed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from verifier.evolution import setup
from verifier.evolution.chain import Chain, Experiment, StateIndex
from verifier.evolution.details import evolution_details
from verifier.evolution.drawing import landscape_to_dot
from verifier.evolution.landscape import Landscape, Target
from verifier.evolution.sampling import SampledFitness
from verifier.evolution.simulation import CONFIDENCE, SIMULATED_STEPS, Mutator, half_width
from verifier.evolution.traps import Trap, traps
from verifier.evolution.wording import CONVENTIONS, evolution_headline, evolution_parts
from verifier.evolution.worst import Worst, worst_target
from verifier.evolution.worst_case import ChainKey, Conditions, SolvedChain, WorstCase
from verifier.families.base import ConceptClass, Listing
from verifier.families.sizes import known_count
from verifier.model.bounds import ONE, ZERO, Bound, Estimate, Ground, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json, plain
from verifier.model.distribution import Distribution
from verifier.model.errors import BadInput
from verifier.model.limits import check_memory
from verifier.model.numbers import Rational, show
from verifier.model.run import Run, ticking
from verifier.oracles.automatic import listing_of
from verifier.present.parts import Details, Part, parts_of
from verifier.present.wording import shortened
from verifier.questions.question import ClassQuestion
from verifier.questions.scope import distribution_named
from verifier.statistical.functions import signs

if TYPE_CHECKING:
    from verifier.evolution.distributions.search import DistributionSearch

_BYTES_PER_TARGET_LABEL = 20
_DEFAULT_RUNS = 2000
_CHEAPLY_CHECKED_STATES = 1000


@dataclass(frozen=True, kw_only=True)
class ChanceOfSuccess(ClassQuestion[WorstCase]):
    """The least probability, over targets, of a performance above 1 - ε after so many generations.

    The model is that of Feldman 2008, Section 2.3. `verifier.evolve` says what each field means.
    """

    epsilon: Fraction
    distribution: Distribution | None
    """None stands for all of them."""
    distribution_name: str | None
    targets: ConceptClass | None = None
    landscape: Landscape | None = None
    landscape_name: str | None = None
    learner: setup.LearnerLike | None = None
    generations: int | None = None
    fitness: str = "exact"
    samples: int | None = None
    error: Rational | None = None
    start: str | None = None
    ever: bool = False
    simulate: bool = False
    runs: int | None = None

    title = "the chance of success"

    def __post_init__(self) -> None:
        if self.landscape is not None and self.learner is not None:
            raise BadInput("give a landscape or a learner, not both")
        if self.runs is not None and not self.simulate:
            raise BadInput("runs go with a simulation")
        if self.distribution is None and self.simulate:
            raise BadInput("a simulation draws from one distribution; for bounds over all, give --samples alone")
        _ = self._runs

    @property
    def _runs(self) -> int:
        return setup.at_least(_DEFAULT_RUNS if self.runs is None else self.runs, 1, "runs")

    @property
    def unknown(self) -> Result[WorstCase]:
        return Result(ZERO, ONE)

    @cached_property
    def _listing(self) -> Listing:
        targets = self.concepts if self.targets is None else self.targets
        self._check_targets(known_count(targets))
        self._check_targets(len(listing := listing_of(targets)))
        return listing

    def _check_targets(self, targets: int) -> None:
        labels = targets * self.concepts.domain.width
        check_memory(_BYTES_PER_TARGET_LABEL * labels, "evolving towards every target", "choose some with --target")

    @cached_property
    def _targets(self) -> list[Target]:
        """Under the distribution, or else under the uniform one, from which the search over all of them sets out."""
        points = self.concepts.domain.width
        distribution = self.distribution or Distribution.uniform(points)
        return [Target(signs(table, points), distribution) for table in ticking(self._listing.matrix.tables())]

    @cached_property
    def _experiment(self) -> Experiment:
        anywhere = self.start == "any"
        if (algorithm := self.landscape) is None:
            algorithm = setup.compiled_landscape(
                self.learner, self.concepts, self.distribution, self.epsilon, restarts=anywhere
            )
        generations = setup.default_of(algorithm, "generations") if self.generations is None else self.generations
        return Experiment(
            algorithm,
            1 - self.epsilon,
            setup.at_least(generations, 0, "generations"),
            setup.read_fitness(self.fitness, self.samples, self.error, algorithm),
            setup.read_starts(self.start, algorithm),
            anywhere=anywhere,
            ever=self.ever,
        )

    @cached_property
    def _conditions(self) -> Conditions:
        if self.distribution is None:  # some distribution balances any target that is not constant
            return Conditions.of(self._experiment, [Fraction(len(set(f.labels)) == 1) for f in self._targets])
        return Conditions.of(self._experiment, [target.best_constant for target in self._targets])

    @cached_property
    def _search(self) -> DistributionSearch:
        from verifier.evolution.distributions.search import DistributionSearch

        return DistributionSearch(self._experiment, self._listing.matrix, self._targets)

    @cached_property
    def _latest_chain(self) -> dict[ChainKey, Chain]:
        """The chain behind the latest result, so that drawing it after a time limit costs next to nothing."""
        return {}

    def narrow(self, run: Run) -> Iterator[Result[WorstCase]]:
        targets, experiment = self._targets, self._experiment
        if not targets:
            yield Result(ONE, ONE)
        elif self.simulate and isinstance(experiment.fitness, SampledFitness):
            yield self._simulated(experiment.fitness.size, run.seed)
        else:
            for worst in worst_target(experiment, targets) if self.distribution else self._search.narrow():
                yield self._solved(worst)
            yield self._solved(worst, traps(worst.chain, worst.outcome.start))

    def _solved(self, worst: Worst, found_traps: list[Trap] | None = None) -> Result[WorstCase]:
        chain = worst.chain
        key = ChainKey(worst.position, chain.negligible, chain.exact)
        solved = SolvedChain(key, len(chain.depths), worst.outcome.by_generation, worst.obstacle, found_traps)
        case = self._case(worst.position, chain.target, chain.name(worst.outcome.start), solved)
        self._latest_chain.clear()
        self._latest_chain[key] = chain
        lower, upper = (Bound(chance, Ground.EXHAUSTION) for chance in worst.chance)
        return Result(lower, upper, case)

    def _simulated(self, samples: int, seed: int) -> Result[WorstCase]:
        experiment, runs = self._experiment, self._runs
        steps = runs * experiment.generations * len(self._targets)
        SIMULATED_STEPS.check(steps, "this simulation", "use fewer runs, generations or targets")
        generator = np.random.default_rng(seed)
        least, estimates, case = runs + 1, 0, None
        for position, target in enumerate(self._targets):
            index = StateIndex(experiment.landscape, target)
            mutator = Mutator(index, samples, generator)
            for start in index.starts(experiment):
                estimates += 1
                if (successes := mutator.successes(experiment, start, runs)) < least:
                    least, case = successes, self._case(position, target, index.name(start))
        estimate = Estimate(Fraction(least, runs), half_width(runs, estimates), CONFIDENCE)
        return Result(ZERO, ONE, case, estimate=estimate)

    def _case(self, position: int, target: Target, start: str, chain: SolvedChain | None = None) -> WorstCase:
        representation = self._listing.representation(position)
        distribution = None if self.distribution else target.distribution
        return WorstCase(self._conditions, representation, start, target.best_constant, chain, distribution)

    def _worst_target(self, case: WorstCase, position: int) -> Target:
        target = self._targets[position]
        return Target(target.labels, case.distribution) if case.distribution else target

    def prove(self, result: Result[WorstCase], run: Run) -> Iterator[Certificate[object]]:
        from verifier.checker.evidence.evolution import EvolveEvidence
        from verifier.evolution import proving
        from verifier.evolution.table import Table
        from verifier.formats.question import question_to_data

        case, domain = result.found, self.concepts.domain
        lower, upper = Fraction(result.lower.value), Fraction(result.upper.value)
        if result.estimate or not (case or lower):
            return
        question = question_to_data(self.concepts if self.targets is None else self.targets, listing=self._listing)
        if self.distribution:
            question["distribution"] = plain(self.distribution.named(domain))
        table = self._search.table if case and case.distribution else Table(self._experiment, domain.width)
        prover, evidence = proving.ChainProver(table, is_exact=lower == upper), EvolveEvidence()
        if case and case.chain:
            upper, worst = prover.at_most(self._worst_target(case, case.chain.key.position), upper)
            named = case.distribution.named(domain) if case.distribution else None
            evidence = EvolveEvidence(upper=replace(worst, distribution=named))
            yield proving.certificate(question, table, Fraction(0), upper, evidence)
        if lower:
            if case and case.distribution:
                chains = tuple(proving.cases_for_every_target(self._search, lower))
            else:
                lower, chains = prover.at_least(self._targets, lower)
            yield proving.certificate(question, table, lower, upper, replace(evidence, lower=chains))

    def witnesses(self, result: Result[WorstCase], run: Run) -> Iterator[Certificate[object]]:
        """That a worst distribution has the chance that is shown."""
        case = result.found
        is_cheap = case and case.distribution and case.chain and case.chain.states <= _CHEAPLY_CHECKED_STATES
        return islice(self.prove(result, run), 1 if is_cheap else 0)

    def draw_chain(self, result: Result[WorstCase]) -> str | None:
        """The chain of the worst target as DOT, if there is one."""
        if result.found is None or result.found.chain is None:
            return None
        key = result.found.chain.key
        if (chain := self._latest_chain.get(key)) is None:
            target = self._worst_target(result.found, key.position)
            chain = Chain(self._experiment, target, key.negligible, exact=key.exact)
        return landscape_to_dot(chain, str(result.found.target))

    def headline(self, result: Result[WorstCase]) -> str:
        if result.found is None:
            return "The class is empty, so no target can fail." if result.value else super().headline(result)
        under = distribution_named(self.distribution_name)
        return evolution_headline(result, self.fitness, under, ever=self.ever, anywhere=self.start == "any")

    def scope(self, run: Run) -> Iterator[str]:
        if self.landscape_name:
            yield f"The algorithm is the landscape {shortened(self.landscape_name)}."
        elif learner := setup.source_name(self.learner):
            yield f"The algorithm is compiled from the learner '{shortened(learner)}'."
        if self.start not in (None, "any"):
            yield f"It starts at the state {shortened(self.start)}."
        yield from super().scope(run)

    def details(self, result: Result[WorstCase]) -> Json:
        return evolution_details(result, self._runs, self.concepts.domain)

    def layout(self, details: Details) -> Iterator[Part]:
        return evolution_parts(details) if "target" in details else parts_of(details)

    def echo(self, run: Run) -> dict[str, object]:
        return super().echo(run) | {
            "target": self.targets,
            "epsilon": show(self.epsilon),
            "landscape": self.landscape_name,
            "learner": setup.source_name(self.learner),
            "distribution": self.distribution_name,
            "fitness": self.fitness,
            "start": self.start,
            "seed": run.seed if self.simulate else None,
        }

    def conventions(self, result: Result[WorstCase]) -> tuple[str, ...]:
        return *CONVENTIONS[self.fitness], *super().conventions(result)
