"""The probability of success, by induction on the generations that are left.

Only lower bounds are computed: what is dropped, lost or rounded counts as 0. An upper bound on success is one minus a
lower bound on failure.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Protocol

from flint import fmpq_mat

from verifier.evolution.arithmetic import NEVER, SURELY, Number, TooLong, from_flint, most_bits, rounded_down
from verifier.evolution.chain import Chain, StateIndex, Transition, reversed_moves
from verifier.model.iterators import last
from verifier.model.run import tick, ticking

GENERATIONS_BEFORE_SQUARING = 2000
"""From so many on, bounds on a small chain come from powers of its transition matrix, and not step by step."""

_MARKS = 100
_MOST_STATES_TO_RULE_OUT = 1000
_MOST_STATES_TO_SQUARE = 100
_EXACT_GENERATIONS = 2**17


class Chance(NamedTuple):
    """Proved bounds on a probability."""

    lower: Fraction
    upper: Fraction


@dataclass(frozen=True)
class SuccessCurve:
    """The chance of success by generation, for the worst start, which at each generation may be another."""

    by_generation: dict[int, Chance]
    """Every generation, or about a hundred evenly spaced, from 0 to the last."""
    start: int
    """The state of the chain with the least upper bound at the last generation."""

    @property
    def chance(self) -> Chance:
        return self.by_generation[max(self.by_generation)]


def solve(chain: Chain) -> SuccessCurve:
    """The chain's chance of success by generation.

    For an exact chain nothing is rounded, so `TooLong` may be raised.
    """
    generations = chain.experiment.generations
    good = {state for state in chain.depths if chain.succeeds(state)}
    lower = {k: _least(values) for k, values in ending_in(chain, good, generations, highest=False)}
    upper = lower
    if not (chain.complete and (chain.exact or (not good and _success_is_unreachable(chain)))):
        failing = ending_in(
            chain, chain.depths.keys() - good, generations, highest=chain.experiment.fitness.is_adversarial
        )
        upper = {k: _least([1 - value for value in values]) for k, values in failing}
    chances = {k: Chance(from_flint(lower[k][0]), from_flint(upper[k][0])) for k in lower}
    return SuccessCurve(chances, chain.origins[upper[generations][1]])


def _success_is_unreachable(chain: Chain) -> bool:
    """True only if no mutations at all lead to success in time. The chance is then 0, however long the fractions."""
    index = StateIndex(chain.landscape, chain.target)
    frontier = [index.number(chain.states[start]) for start in chain.origins]
    for _ in range(chain.experiment.generations):
        known = len(index.states)
        for state in ticking(frontier):
            for neighbour in chain.landscape.neighbourhood(index.states[state]).neighbours:
                index.number(neighbour)
            if len(index.states) > _MOST_STATES_TO_RULE_OUT:
                return False
        if not (frontier := list(range(known, len(index.states)))):
            break
    return max(index.performances) <= chain.experiment.goal


def _least(values: list[Number]) -> tuple[Number, int]:
    position = min(range(len(values)), key=values.__getitem__)
    return values[position], position


def ending_in(
    chain: Chain, wanted: Collection[int], generations: int, *, highest: bool
) -> Iterator[tuple[int, list[Number]]]:
    """For each marked generation, a lower bound for each start on being in a wanted state then.

    It is for the least favourable choice of pools, or if `highest` the most.
    """
    stride = max(1, generations // _MARKS)
    marks = sorted({0, *range(generations, 0, -stride)})
    values = {state: SURELY if state in wanted else NEVER for state in chain.depths}
    settled = all(len(step.pools) == 1 and not step.pools[0].optional for step in chain.steps.values())
    if (
        generations >= GENERATIONS_BEFORE_SQUARING
        and len(values) <= _MOST_STATES_TO_SQUARE
        and settled
        and not chain.exact
    ):
        return _by_squaring(chain, values, marks)
    return _by_induction(chain, values, marks, highest)


def chance_of_ending_in(chain: Chain, wanted: Collection[int], generations: int, *, highest: bool) -> Fraction:
    """The bound of `ending_in` at the last generation, for a chain with one start."""
    _, (chance,) = last(ending_in(chain, wanted, generations, highest=highest))
    return from_flint(chance)


def _by_induction(
    chain: Chain, values: dict[int, Number], marks: list[int], highest: bool
) -> Iterator[tuple[int, list[Number]]]:
    steps = induction(chain, values, marks[-1], _exactly() if chain.exact else rounded_down, highest=highest)
    done = 0
    for mark in marks:
        for _ in zip(range(mark - done), steps, strict=False):
            done += 1
            if chain.exact and done > _EXACT_GENERATIONS:
                raise TooLong
        yield mark, [values[start] for start in chain.origins]


class Explored(Protocol):
    """The part of a chain that induction needs."""

    @property
    def steps(self) -> Mapping[int, Transition]: ...

    @property
    def following(self) -> Mapping[int, Iterable[int]]: ...

    @property
    def depths(self) -> Mapping[int, int]: ...


def induction(
    chain: Explored, values: dict[int, Number], generations: int, keep: Callable[[Number], Number], *, highest: bool
) -> Iterator[None]:
    """Take the `values` back by one generation before each yield, in place. It ends early once nothing can change.

    A value is computed again only if one that it rests on has changed, and it can still matter. `keep` may round it.
    """
    earlier, pick = reversed_moves(chain.following), max if highest else min

    def value_of(state: int) -> Number:
        if (step := chain.steps.get(state)) is None:
            return NEVER
        around = [values.get(neighbour) for neighbour in step.neighbours]
        return keep(pick(pool.mean(around, highest) for pool in step.pools))

    stale, depths = set(values), chain.depths
    while stale and generations:
        generations -= 1
        near = (state for state in ticking(stale) if depths[state] <= generations)
        changed = {state: value for state in near if (value := value_of(state)) != values[state]}
        values.update(changed)
        stale = {state for later in changed for state in earlier[later]}
        yield


def _exactly() -> Callable[[Number], Number]:
    bits = most_bits()

    def checked(number: Number) -> Number:
        if number.q.bit_length() > bits:
            raise TooLong
        return number

    return checked


def _by_squaring(chain: Chain, values: dict[int, Number], marks: list[int]) -> Iterator[tuple[int, list[Number]]]:
    """By powers of the transition matrix, when there is no choice to make."""
    index = {state: position for position, state in enumerate(values)}
    transitions = fmpq_mat(len(index), len(index))
    for state, (neighbours, (pool,)) in chain.steps.items():
        total = sum(weight for _, weight in pool.certain)
        for position, weight in pool.certain:
            transitions[index[state], index[neighbours[position]]] += weight / total * pool.share
    squares, column, done = [transitions], fmpq_mat(len(index), 1, list(values.values())), 0
    for mark in marks:
        for bit in range((mark - done).bit_length()):
            if bit == len(squares):
                squares.append(_product(squares[-1], squares[-1]))
            if mark - done >> bit & 1:
                column = _product(squares[bit], column)
        done = mark
        yield mark, [column[index[start], 0] for start in chain.origins]


def _product(left: Number, right: Number) -> Number:
    tick()
    return fmpq_mat(left.nrows(), right.ncols(), list(map(rounded_down, (left * right).entries())))
