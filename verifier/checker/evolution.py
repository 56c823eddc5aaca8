"""The kind `evolve`. Each target's chain is worked out again, in each case of a tree that covers the distributions.

Only lower bounds are computed, on success or on failure. What is not followed, not decided or rounded counts against.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial

from verifier.checker.audit import THE_VALUE, AboutClass, Audit, Bounds
from verifier.checker.domain import Distribution
from verifier.checker.errors import item_at, needed, require, step
from verifier.checker.evidence.evolution import ByChain, CutAt, EvolveEvidence, Followed, ListedState, NoDistribution
from verifier.checker.mutator import Draw, adversary_standings, draws_for, means_of, sampled_moves
from verifier.checker.typed_json import Value, Whole

Generation = tuple[Sequence[int], Sequence[Fraction], set[Draw], Fraction]
"""Neighbours, their weights, the possible draws, and the share of these. With the rest, any neighbour may follow."""
_ROUNDING, _CHAINS = 10**100, "the chain of each target"


@dataclass(frozen=True)
class AboutEvolution(AboutClass):
    """How likely is a performance above 1 - ε, for the worst target and start? With no distribution, for the worst."""

    epsilon: Fraction
    generations: Whole
    ever: bool
    starts: tuple[int, ...]
    states: tuple[ListedState, ...]
    distribution: Distribution | None = None
    error: Fraction | None = None
    error_below: Fraction | None = None
    samples: Whole | None = None


def check_evolve(question: AboutEvolution, evidence: EvolveEvidence, audit: Audit) -> Bounds:
    """A side without evidence has the bound that the definition gives: 0 below, 1 above."""
    _check_experiment(question)
    audit.does_not_show("that the listed algorithm is the one that a learner, a reduction or a landscape file gives")
    claim, targets = audit.claims.get(THE_VALUE, Bounds(0, 1)), question.concepts.rows
    lower = upper = Fraction(1)
    if worst := evidence.upper:
        with step("the upper bound"):
            require(question.domain.table(worst.target) in targets, "the target is not in the class")
            masses = question.distribution or question.domain.distribution(needed(worst.distribution, "distribution"))
            upper = 1 - _TargetChain(question, worst, masses, audit).bound(False, (), 1 - claim.upper)
    if evidence.lower is None:
        return Bounds(0, upper)
    require(
        {question.domain.table(each.target) for each in evidence.lower} >= set(targets.tables), "a target is missing"
    )
    for each in evidence.lower:
        with step(f"the target {each.target:.40}"):
            chain = _TargetChain(question, each, question.distribution, audit)
            for facts in [()] if question.distribution else _regions(needed(each.cases, "cases"), question, audit):
                lower = min(lower, chain.bound(True, facts, claim.lower))
    return Bounds(lower, upper)


def _check_experiment(question: AboutEvolution) -> None:
    kinds = [part for part in (question.error, question.error_below, question.samples) if part is not None]
    require(len(kinds) <= 1 and all(part > 0 for part in kinds), "fitness has one positive parameter at most")
    require(0 < question.epsilon <= 1 and question.generations >= 0, "epsilon or generations is out of range")
    require([item_at(question.states, start) for start in question.starts], "there is no start")
    for number, state in enumerate(question.states):
        with step(f"state {number}"):
            require(len(state.values) == question.domain.width > 0, "there is not a value for each point")
            require(all(abs(value) <= 1 for value in state.values), "a value is outside [-1, 1]")
            if (around := state.neighbours) is not None:
                require(all(item_at(question.states, at) and mu > 0 for at, mu in around), "a probability is too low")
                require(sum(mu for _, mu in around) == 1, "the probabilities do not sum to 1")
                require(around[0][0] == number, "the first neighbour is not the state itself")
                require(needed(state.tolerance, "tolerance") > 0, "the tolerance is not positive")


def _opposite(cut: CutAt) -> CutAt:
    return CutAt(tuple(-entry for entry in cut.form), not cut.strict)


def _regions(
    tree: Sequence[CutAt | NoDistribution | ByChain], question: AboutEvolution, audit: Audit
) -> Iterator[set[CutAt]]:
    """The assumptions of each leaf that is not shown to be empty. Every distribution meets those of one."""
    path: list[CutAt] = []
    waiting = [0]  # the depth of each subtree that is still to come
    for number, node in enumerate(tree):
        require(waiting, "the tree goes on after its last leaf")
        depth = waiting.pop()
        if number and not isinstance(tree[number - 1], CutAt):  # after a leaf comes a second subtree
            path[depth - 1 :] = [_opposite(path[depth - 1])]
        if isinstance(node, CutAt):
            require(len(node.form) == question.domain.width, f"node {number} has not an entry for each point")
            path.append(node)
            waiting += [depth + 1, depth + 1]
        elif isinstance(node, NoDistribution):
            used = [(item_at(path, at), times) for at, times in node.farkas]
            audit.work_out(_CHAINS, len(used) * question.domain.width)
            most = max(sum(times * cut.form[x] for cut, times in used) for x in range(question.domain.width))
            is_absurd = most < 0 or (most == 0 and any(cut.strict for cut, _ in used))
            require(is_absurd and all(times > 0 for _, times in used), f"node {number} shows no contradiction")
        else:
            yield set(path)
    require(not waiting, "a branch of the tree has no leaf")


class _TargetChain:
    """Given `masses`, there is as if one point, at which each state's value is its performance."""

    def __init__(self, question: AboutEvolution, followed: Followed, masses: Distribution | None, audit: Audit) -> None:
        self.question, self.slack, self.masses, self.audit = question, followed.slack, masses, audit
        self.target, self.followed = question.domain.table(followed.target), set(followed.states)
        require(self.slack is None or (self.slack > 0 and question.samples), "a slack is positive, and needs samples")
        self.scores, self.cut = cache(self._scores), cache(self._cut)
        self.moves = cache(partial(sampled_moves, audit=audit))
        self.facts: Collection[CutAt] = ()

    def _scores(self, state: int) -> list[Fraction]:
        """r(x)·f(x) at each point."""
        self.audit.work_out(_CHAINS, self.question.domain.width)
        scores = [v if self.target >> x & 1 else -v for x, v in enumerate(self.question.states[state].values)]
        if self.masses is None:
            return scores
        return [sum((scores[x] * mass for x, mass in self.masses.items()), Fraction(0)) / sum(self.masses.values())]

    def _cut(self, state: int, rival: int | None, level: Fraction, strict: bool) -> bool | tuple[CutAt, CutAt]:
        form = [score - level for score in self.scores(state)]
        form = form if rival is None else [a - b for a, b in zip(form, self.scores(rival), strict=True)]
        if len(outcomes := {entry > 0 if strict else entry >= 0 for entry in form}) == 1:
            return outcomes.pop()
        unit = Fraction(math.gcd(*(entry.numerator for entry in form)), math.lcm(*(e.denominator for e in form)))
        return (cut := CutAt(tuple(int(entry / unit) for entry in form), strict)), _opposite(cut)

    def leads(self, state: int, rival: int | None, level: Fraction, strict: bool = False) -> bool | None:
        """Whether the state's performance, less the rival's, reaches the level, or if `strict` passes it.

        None if the assumptions leave that open.
        """
        if isinstance(cut := self.cut(state, rival, level, strict), bool):
            return cut
        return True if cut[0] in self.facts else False if cut[1] in self.facts else None

    def succeeds(self, state: int) -> bool | None:
        return self.leads(state, None, 1 - self.question.epsilon, True)

    def span(self, state: int) -> tuple[Fraction, Fraction]:
        """The range of the performance, halved for as long as the assumptions say in which half it is."""
        low, high = min(self.scores(state)), max(self.scores(state))
        while low < high and (above := self.leads(state, None, middle := (low + high) / 2)) is not None:
            low, high = (middle, high) if above else (low, middle)
        return low, high

    def generation(self, state: int) -> Generation:
        """What can follow the state, at any distribution that meets the assumptions."""
        question, listed = self.question, self.question.states[state]
        around, mu = zip(*needed(listed.neighbours, f"neighbours of state {state}"), strict=True)
        t, error = needed(listed.tolerance, "tolerance"), question.error or question.error_below
        self.audit.work_out(_CHAINS, 20 * len(around) ** (2 if error else 1))
        if len(around) == 1 or (question.ever and self.succeeds(state)):
            return [state], [Fraction(1)], {((0,), ())}, Fraction(1)
        if question.samples and self.slack is None:
            moves = self.moves(question.samples, tuple(map(self.span, around)), mu, t)
            return around, moves, {(tuple(at for at, move in enumerate(moves) if move), ())}, sum(moves, Fraction(0))
        strict = bool(question.error_below or self.slack)
        if error and self.masses:
            gains = [self.scores(other)[0] - self.scores(state)[0] for other in around[1:]]
            cases = adversary_standings(gains, t, error, strict)
            return around, mu, {draw for standings in cases for draw in draws_for(standings)}, Fraction(1)
        slack, standings, share = self.slack or 2 * (error or Fraction(0)), [], Fraction(1)
        for other in around[1:]:
            rises, falls = self.leads(other, state, t + slack), self.leads(state, other, t + slack)
            up = self.leads(other, state, t - slack, strict) is not False and not falls
            down = self.leads(state, other, t - slack, strict) is not False and not rises
            standings.append((rises or up, not rises and not falls, down))
            if question.samples:  # Hoeffding's bound for each side, with 1/e < 3/8
                share -= 2 * Fraction(3, 8) ** min(200, math.floor(question.samples * slack**2 / 4))
        return around, mu, draws_for(standings), max(share, Fraction(0))

    def explored(self) -> tuple[dict[int, int], dict[int, Generation]]:
        """The first generation at which each state can be met, and what can follow those that are followed."""
        depths, steps = dict.fromkeys(self.question.starts, 0), {}
        for state in (queue := list(depths)):  # it grows on the way
            if depths[state] < self.question.generations and state in self.followed:
                around, _, draws, share = steps[state] = self.generation(state)
                for later in around if share < 1 else [around[at] for draw in draws for at in draw[0] + draw[1]]:
                    if later not in depths:
                        depths[later] = depths[state] + 1
                        queue.append(later)
        return depths, steps

    def bound(self, success: bool, facts: Collection[CutAt], wanted: Value) -> Fraction:
        """A lower bound on success from every start, or on failure from one. It is rounded, if that leaves enough."""
        self.facts, generations = facts, self.question.generations
        depths, steps = self.explored()
        highest = not success and not self.question.samples  # the adversary's choice, and not our ignorance
        for is_rounded in (True, False):
            values = {state: Fraction(self.succeeds(state) is success) for state in depths}
            changed = set(values)
            for done in range(1, generations + 1):
                self.audit.work_out(_CHAINS, len(depths))
                later_values = {}
                for state, depth in depths.items():
                    if depth + done <= generations and state not in steps:
                        later_values[state] = Fraction(0)
                    elif depth + done <= generations and not changed.isdisjoint(steps[state][0]):
                        later_values[state] = self._value(steps[state], values, highest, is_rounded)
                if not (changed := {state for state, value in later_values.items() if value != values[state]}):
                    break
                values |= later_values
            if (found := (min if success else max)(values[start] for start in self.question.starts)) >= wanted:
                break
        return found

    def _value(self, generation: Generation, values: dict[int, Fraction], highest: bool, is_rounded: bool) -> Fraction:
        around, weights, draws, share = generation
        ahead = [values.get(other, Fraction(0)) for other in around]
        means = (mean for draw in draws for mean in means_of(draw, weights, ahead, highest))
        value = (max if highest else min)(means, default=Fraction(0))
        value = value if share == 1 else share * value + (1 - share) * min(ahead)
        self.audit.work_out(_CHAINS, len(around) * len(draws) * (10 + value.denominator.bit_length() // 64))
        is_long = is_rounded and value.denominator > _ROUNDING
        return Fraction(math.floor(value * _ROUNDING), _ROUNDING) if is_long else value
