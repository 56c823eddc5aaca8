"""Theorem 1: fingerprints for a subclass of value φ hold every learner off for ⌈1/φ⌉ queries."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain

from verifier.equivalence.adversaries import AngluinAdversary
from verifier.equivalence.game.board import Board
from verifier.equivalence.game.search import Game
from verifier.equivalence.worst_subclass import Subclass, harder_subclasses
from verifier.families.tables import Table
from verifier.model import bits
from verifier.model.iterators import last
from verifier.model.numbers import show
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.statements.gavalda.support.fingerprints import wrong_value
from verifier.statements.gavalda.support.roster import CHECK_STEPS, SMALLER
from verifier.statements.gavalda.support.setting import Setting, settings
from verifier.statements.gavalda.support.subclasses import matrices, named, some_subclasses
from verifier.statements.statement import Cases, Instance, Options, Statement, Witness


def theorem_1(
    instance: Instance,
    options: Options,
    search: Callable[[Board], Iterator[Subclass]] = harder_subclasses,
    adversary: type[AngluinAdversary] = AngluinAdversary,
    game: type[Game] = Game,
) -> Cases:
    """Cases in which the adversary for the worst subclass holds every learner off."""
    (setting,) = settings(instance)
    if len(setting.targets.members) < 2:
        return
    concepts, hypotheses = matrices(setting)
    played = game(concepts, hypotheses)
    worst = last(search(played.board))
    shown = {"subclass": named(setting.targets, worst.members), "φ": worst.value}
    if failure := _not_the_worst(setting, worst, options.seed):
        yield Witness(failure, shown)
        return
    forced = math.ceil(1 / worst.value)
    teacher = adversary(concepts.take(bits.labels_of(worst.members, len(concepts))), worst.value)
    for witness in chain(_against_every_learner(setting, worst, teacher, forced), _to_the_end(setting, worst, teacher)):
        yield witness and Witness(witness.failure, {**shown, **witness.details})
    for lower, upper in played.bounds(played.board.everything):
        if not lower < forced <= upper:
            failure = f"the query game takes at most {upper} queries, where ⌈1/φ⌉ = {forced}"
            yield Witness(failure, shown) if upper < forced else None
            break


def _not_the_worst(setting: Setting, worst: Subclass, seed: int) -> str | None:
    if worst.members.bit_count() < 2:
        return "the subclass has fewer than two concepts"
    for group in some_subclasses(setting.targets, seed):
        if not setting.legal(group, worst.value):
            return f"another subclass has the lower value {show(setting.best_share(group))}"
    return wrong_value(setting, worst.members, worst.value)


def _against_every_learner(setting: Setting, worst: Subclass, teacher: AngluinAdversary, forced: int) -> Cases:
    """Every hypothesis against each part of the subclass that can be left, which is all that the adversary looks at.

    Breadth first, so that a part is met with the most queries to go.
    """
    most_removed = int(worst.value * worst.members.bit_count())
    pending: deque[tuple[Sample, list[dict[str, object]]]] = deque([(NO_SAMPLE, [])])
    seen = {worst.members}
    tables = [(member, Table(setting.domain, member.table(setting.domain))) for member in setting.hypotheses.members]
    while pending:
        CHECK_STEPS.check(len(seen) * len(setting.hypotheses.members), "following every learner", SMALLER)
        sample, before = pending.popleft()
        left = worst.members & setting.targets.fitting(sample)
        for hypothesis, table in tables:
            point = teacher.reply(table, sample)
            run = [*before, {"query": hypothesis, "reply": "YES" if point is None else setting.domain.name(point)}]
            if point is None:
                yield Witness(f"the adversary says YES to query {len(run)}, where ⌈1/φ⌉ = {forced}", {"run": run})
                return
            label = not table.label(point)
            if not (kept := left & setting.targets.labelling(point, label)):
                yield Witness("no concept of the subclass fits the adversary's replies", {"run": run})
                return
            if (removed := (left ^ kept).bit_count()) > most_removed:
                yield Witness(f"a reply removes {removed} of the subclass, more than a share of φ", {"run": run})
                return
            yield None
            if len(run) < forced - 1 and kept not in seen:
                seen.add(kept)
                pending.append((sample.plus(point, label), run))


def _to_the_end(setting: Setting, worst: Subclass, teacher: AngluinAdversary) -> Cases:
    """Past the forced queries too, the replies are true of some concept. This learner asks the first that is left."""
    sample, left = NO_SAMPLE, worst.members
    while (point := teacher.reply(hypothesis := setting.targets.first(left), sample)) is not None:
        sample = sample.plus(point, not hypothesis.label(point))
        if not (left := left & setting.targets.fitting(sample)):
            yield Witness("the adversary goes on until no concept fits", {"sample": sample.named(setting.domain)})
            return
    yield None


def _has_a_class(instance: Instance) -> bool:
    return instance.concepts is not None


STATEMENTS = [
    Statement(
        "gavalda/theorem-1",
        "Angluin's adversary forces ⌈1/φ⌉ queries on every learner",
        theorem_1,
        _has_a_class,
        asymptotic=True,
    ),
]
