"""Corollary 3: lines 4, 6, 7 and 15 of Figure 1 are questions for a solver."""

from __future__ import annotations

from collections.abc import Iterator

from verifier.equivalence.oracles import Oracles
from verifier.model.numbers import counted, show
from verifier.model.sample import Sample
from verifier.oracles.engine import EngineMaker
from verifier.oracles.solving import Solving
from verifier.statements.gavalda.support.machine import FIGURE_ONE, GRAPH, machine
from verifier.statements.gavalda.support.roster import each
from verifier.statements.gavalda.support.setting import Setting, has_learner, settings
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness


def corollary_3(instance: Instance, options: Options, engine: EngineMaker = Solving) -> Cases:
    """Cases in which the solver's answers to the lines of Figure 1 are compared with enumeration."""
    for setting in settings(instance):
        oracles, sizes = setting.oracles(engine), _sizes(instance, setting)
        for sample in dict.fromkeys(_samples(instance, setting)):
            failure = _disagreement(setting, oracles, sample, sizes)
            yield Witness(failure, {"n": setting.n, "sample": sample.named(setting.domain)}) if failure else None


def _sizes(instance: Instance, setting: Setting) -> list[int] | None:
    """The least size of each target, where line 7 has to find it."""
    if instance.concepts is None:
        return [target.size for target in setting.targets.members]
    sized = instance.concepts.measure and instance.hypotheses is None
    return setting.targets.least_sizes(instance.concepts) if sized else None


def _samples(instance: Instance, setting: Setting) -> Iterator[Sample]:
    """Those the best-share learner can reach, and after each that leaves one concept, one that leaves none."""
    for visit in machine(instance, setting, FIGURE_ONE, best=True).walk():
        yield (sample := visit.state.sample)
        cons, point = setting.cons(sample), next((x for x in setting.short if x not in sample), None)
        if cons.bit_count() == 1 and point is not None:
            yield sample.plus(point, not setting.targets.first(cons).label(point))


def _disagreement(setting: Setting, oracles: Oracles, sample: Sample, sizes: list[int] | None) -> str | None:
    cons = setting.cons(sample)
    left = f"Cons holds {counted(cons.bit_count(), 'concepts')}"
    if oracles.is_empty(sample) != (not cons):
        return f"line 4 is answered wrongly: {left}"
    if not cons:
        return None
    if oracles.is_single(sample) != (cons.bit_count() == 1):
        return f"line 6 is answered wrongly: {left}"
    return _line_7(setting, oracles, sample, sizes) if cons.bit_count() == 1 else _line_15(setting, oracles, sample)


def _line_7(setting: Setting, oracles: Oracles, sample: Sample, sizes: list[int] | None) -> str | None:
    found, fitting = oracles.smallest(sample), setting.targets.fitting(sample) & setting.small
    if found is None or not setting.targets.equal_to(found) & fitting:
        return f"line 7 finds {found or 'nothing'}, where Cons holds {setting.targets.first(fitting)}"
    if sizes is not None and found.size != (least := min(sizes[target] for target in each(fitting))):
        return f"line 7 finds {found} of size {found.size}, where the least size is {least}"
    return None


def _line_15(setting: Setting, oracles: Oracles, sample: Sample) -> str | None:
    cons, tally = setting.cons(sample), oracles.tally(sample)
    best = setting.best_share(cons)
    for threshold in (None, setting.least_share):
        found, wanted = oracles.hypothesis(sample, tally, threshold), threshold or best
        if found is None:
            if best and best >= wanted:
                return f"line 15 finds nothing, where a hypothesis has a share of {show(best)}"
        elif not setting.hypotheses.equal_to(found) & setting.legal(cons, wanted):
            return f"line 15 finds {found}, which is not a hypothesis with a share of {show(wanted)}"
    return None


STATEMENTS = [
    Statement(
        "gavalda/corollary-3",
        "lines 4, 6, 7 and 15 by solver agree with enumeration",
        corollary_3,
        has_learner,
        asymptotic=True,
        shares=GRAPH,
    ),
]
