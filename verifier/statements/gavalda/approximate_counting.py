"""Line 15 from counts within a factor 2: a share of 1/q is accepted, and what is accepted has one of 1/(16q)."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from random import Random
from typing import Any

from verifier.equivalence.figure_one import line_15_threshold
from verifier.equivalence.stockmeyer import passing_ratio
from verifier.families.base import ConceptClass
from verifier.model.iterators import last
from verifier.model.numbers import show
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles.approximate import Approximation, approximate
from verifier.oracles.automatic import Automatic
from verifier.oracles.engine import Engine, EngineMaker
from verifier.oracles.solving import Solving
from verifier.statements.gavalda.support.estimating import estimating_runs
from verifier.statements.gavalda.support.setting import Setting, has_learner, settings
from verifier.statements.gavalda.support.subclasses import some_samples
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness

Counter = Callable[[Engine, Sample, Fraction, Fraction, Random], Iterator[Approximation]]

_CONFIDENCE = Fraction(4, 5)
_TRIES = 18
"""A sound counter misses this often in a row with probability below 10^-12."""


@dataclass(frozen=True)
class Argument:
    """The constants of the proof. The functions of q take fractions and symbols alike."""

    factor: int = 2
    accepted: Callable[[Any], Any] = passing_ratio
    promised: Callable[[Any], Any] = line_15_threshold

    def fault(self, share: Fraction, estimate: Fraction, q: Fraction) -> Witness | None:
        details = {"share": share, "estimate": estimate, "q": q}
        if estimate < self.accepted(q):
            return Witness("a share of at least 1/q is rejected", details) if share >= 1 / q else None
        return Witness("a share too low for line 15 is accepted", details) if share < self.promised(q) else None


PAPER = Argument()


def approximate_counting(
    instance: Instance,
    options: Options,
    argument: Argument = PAPER,
    engine: EngineMaker = Automatic,
    counter: Counter = approximate,
) -> Cases:
    """Cases of line 15 with counts that are off by up to a factor 2, and runs of the learner that estimates them."""
    for setting in settings(instance):
        yield from _perturbed(setting, argument, engine, options.seed)
        if instance.concepts is not None and len(setting.targets.members) > 1:
            yield from _hashed(setting, instance.concepts, argument, counter, Random(options.seed))
            whole = instance.concepts
            concepts = whole if whole.domain == setting.domain else replace(whole, domain=setting.domain)
            yield from estimating_runs(setting, concepts, instance.hypotheses, options.seed)
    yield in_symbols(argument)


@cache
def in_symbols(argument: Argument) -> Witness | None:
    """Both steps, for all counts and every q. A slack of at least 0 stands for each inequality of the premise."""
    import sympy

    q = sympy.Symbol("q", positive=True)
    a, b, c = sympy.symbols("a b c", nonnegative=True)
    # The relation between a count and its estimate is symmetric, so this leads from either quotient to the other.
    distortion = ((1 + b) / argument.factor) / (argument.factor / (1 + c))
    for premise, conclusion in (1 / q, argument.accepted(q)), (argument.accepted(q), argument.promised(q)):
        if not sympy.expand(premise * (1 + a) * distortion - conclusion).is_nonnegative:
            return Witness(f"a quotient of at least {premise} need not give one of at least {conclusion}")
    return None


def _critical(share: Fraction, total: int) -> tuple[Fraction, ...]:
    """The q at which the share is just 1/q, is just 1/(16q), and just falls short of that."""
    short = 1 / (16 * (share + Fraction(1, 2 * total)))
    return (1 / share, 1 / (16 * share), short) if share else (short,)


def _perturbed(setting: Setting, argument: Argument, engine: EngineMaker, seed: int) -> Cases:
    """The engine's counts, with the two of each quotient pushed as far apart as the factor allows, both ways."""
    oracles, seen = setting.oracles(engine), set()
    for sample in some_samples(setting, seed):
        cons, tally = setting.cons(sample), oracles.tally(sample)
        for point, ones in enumerate(tally.ones.tolist()):
            for label, count in (True, ones), (False, tally.total - ones):
                share = Fraction(setting.agreeing(cons, point, label), cons.bit_count())
                if (pair := (share, Fraction(count, tally.total))) in seen:
                    continue
                seen.add(pair)
                for estimate in pair[1] / argument.factor**2, pair[1] * argument.factor**2:
                    for q in _critical(share, cons.bit_count()):
                        where = {"sample": sample.named(setting.domain), "point": setting.domain.name(point)}
                        fault = argument.fault(share, estimate, q)
                        yield fault and Witness(fault.failure, {**where, "label": int(label), **fault.details})


def _hashed(setting: Setting, concepts: ConceptClass, argument: Argument, counter: Counter, rng: Random) -> Cases:
    """The solver's counts of the class, and of its two parts at the point that splits it most evenly."""
    everyone, total = setting.targets.everyone, len(setting.targets.members)
    point = min(setting.short, key=lambda point: abs(2 * setting.agreeing(everyone, point, True) - total))
    counts = []
    for sample in NO_SAMPLE, Sample({point: False}), Sample({point: True}):
        count, where = setting.cons(sample).bit_count(), {"sample": sample.named(setting.domain)}
        for _ in range(_TRIES):
            found = last(counter(Solving(concepts), sample, Fraction(argument.factor - 1), _CONFIDENCE, rng))
            estimate = Fraction(found.estimate or 0)
            if found.at_least > count or (found.exact and estimate != count):
                yield Witness(f"the counter claims a proof that is wrong for {count} concepts", where)
            if count <= estimate * argument.factor and estimate <= count * argument.factor:
                break
        else:
            failure = f"the counter misses {count} by more than a factor {argument.factor}, {_TRIES} times in a row"
            yield Witness(failure, where | {"last_estimate": show(estimate)})
            return
        counts.append((count, estimate))
    (_, whole), *parts = counts
    for count, estimate in parts:
        share = Fraction(count, total)
        yield from (argument.fault(share, estimate / whole, q) for q in _critical(share, total))


STATEMENTS = [
    Statement(
        "gavalda/approximate-counting",
        "counts within a factor 2 turn 1/q into 1/(4q), then 1/(16q)",
        approximate_counting,
        has_learner,
    ),
]
