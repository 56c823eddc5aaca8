"""Trying a claim on classes: on one by the parameters' own searches, or on many with the kernels."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from math import inf
from typing import TYPE_CHECKING, Any

import cloudpickle
import numpy as np
from numpy.typing import NDArray

from verifier.checker.unknowns.arithmetic import CONDITIONS
from verifier.conjectures import spans
from verifier.conjectures.candidates import Candidate, Sealed, candidate, was_opened
from verifier.conjectures.claims import Outcome, Values, parse
from verifier.conjectures.kernels import KERNELS, kernel_of
from verifier.conjectures.projecting import base_name, parameter_named
from verifier.conjectures.pruning import helpers_of, implied, pinned
from verifier.conjectures.rows import Rows, listed, rows_of_mask
from verifier.conjectures.spans import Span
from verifier.families.base import Listing
from verifier.families.explicit import Explicit
from verifier.model.bounds import Result, Undefined
from verifier.model.errors import BadInput, unknown_name
from verifier.model.numbers import Value
from verifier.model.run import current_run, tick
from verifier.quantities.evaluating import best_result
from verifier.quantities.registry import PARAMETERS, registered
from verifier.symmetry.class_orbits import Masks, common_group

if TYPE_CHECKING:
    from verifier.conjectures.solving.problem import Problem

_NOT_COMPUTED = Span(Fraction(0), inf, doubtful=True)

FUNCTION = "the function"
"""The name of a callable claim among the user's code."""


def _shape(rows: Rows) -> dict[str, Span | None]:
    return {"size": spans.point(len(rows)), "points": spans.point(len(rows[0]))}


def _require_no_basis(name: str) -> None:
    if name in ("margin", "weight"):
        raise BadInput(
            f"{name} is defined only on the cube, and a claim is tried on classes over plain points; "
            f"in a callable, give verifier.{name} a basis"
        )


def _span(result: Result[Any]) -> Span:
    if result.lower.value == inf:
        raise Undefined("a claim's arithmetic is on finite numbers")
    return Span(result.lower.value, result.upper.value)


@dataclass(frozen=True)
class Finding:
    """The outcome of a claim on one class, and the values behind it."""

    outcome: Outcome
    values: Values
    """The parameters that were needed."""


class NotInvariant(Exception):
    """The claim read something that permuting points or flipping labels can change."""


class Judge(ABC):
    """Tries one claim on classes."""

    invariant = False
    """If true, each outcome of `outcomes` is that of all symmetric classes too, or it raises `NotInvariant`."""
    symmetry = "none"
    """The name of the largest group that is known to keep the claim on all classes."""

    def __init__(self, *, inequalities: bool) -> None:
        self.inequalities = inequalities
        self.parameters = PARAMETERS  # so that those registered here travel to the workers

    @abstractmethod
    def identity(self) -> str:
        """The claim, as a checkpoint names it."""

    @abstractmethod
    def users_code(self) -> dict[str, object]:
        """What the outcomes may depend on outside this package, each under a name that suits a message."""

    def _registered(self) -> dict[str, object]:
        return {
            f"the parameter {name}": (self.parameters[name].quantity, self.parameters[name].arguments)
            for name in registered()
        }

    def examine(self, rows: Rows, *, in_full: bool = False) -> Finding:
        """How the claim fares on a class. The inequalities may spare a search, but they alone refute nothing."""
        finding = self._find(rows, in_full, self.inequalities)
        if finding.outcome == Outcome.REFUTED and self.inequalities:
            return self.by_searches_alone(rows, in_full=in_full)
        return finding

    def by_searches_alone(self, rows: Rows, *, in_full: bool = False) -> Finding:
        """How the claim fares on a class, with no kernel and no inequality."""
        return self._find(rows, in_full, inequalities=False)

    @abstractmethod
    def _find(self, rows: Rows, in_full: bool, inequalities: bool) -> Finding:
        """Unless `in_full`, a parameter's search may end once its bounds decide the claim."""

    @abstractmethod
    def outcomes(self, points: int, masks: Masks, until: float) -> NDArray[np.int8]:
        """For the first of the masks, at least one. It may stop at a counterexample, or at the time `until`."""

    def problem(self, symmetry: str) -> Problem:
        """What a solver can be told of the claim, which is being swept under this group."""
        from verifier.conjectures.solving.problem import Problem

        return Problem(symmetry="none" if self.invariant else symmetry)  # it may read rows on classes not yet seen

    def slack(self, finding: Finding) -> float:
        """Less is nearer to a counterexample."""
        return 0


class TextJudge(Judge):
    """Tries a claim that is written as text."""

    def __init__(self, text: str, *, inequalities: bool = True) -> None:
        super().__init__(inequalities=inequalities)
        self.text = text
        names = parse(text).names
        named = {name: parameter_named(name) for name in sorted(names)}
        for name in named:
            _require_no_basis(base_name(name))
        self.on_cube = any(parameter.needs_cube for parameter in named.values())
        # The cheap come first, and so do the conditions, to which a claim may be restricted.
        order = list(dict.fromkeys(["size", "points", *sorted(CONDITIONS), *PARAMETERS]))
        self.names = sorted(names, key=lambda name: (name not in order, order.index(base_name(name))))
        self.symmetry = common_group(parameter.invariant_under for parameter in named.values())
        self.invariant = True
        with_helpers = (each for name in self.names for each in (*helpers_of(name), name))
        self._with_helpers = list(dict.fromkeys(with_helpers)) if inequalities else self.names

    def identity(self) -> str:
        return self.text.replace(" ", "")

    def users_code(self) -> dict[str, object]:
        # All the registered parameters count if any is named, since one may call another.
        return {} if set(map(base_name, self.names)).isdisjoint(registered()) else self._registered()

    def _find(self, rows: Rows, in_full: bool, inequalities: bool) -> Finding:
        return self._complete(rows, {}, in_full, inequalities)

    def values_of(self, rows: Rows) -> Values:
        """Those of all the claim's parameters, by their own searches."""
        return {name: self._search(name, listed(rows, on_cube=self.on_cube), lambda _: False) for name in self.names}

    def _search(
        self, name: str, listed_class: tuple[Explicit, Listing], enough: Callable[[Result[Any]], bool]
    ) -> Span | None:
        try:
            question = parameter_named(name, self.parameters).ask(listed_class[0]).sharing(listed_class[1])
            return _span(best_result(question, current_run(), enough))
        except Undefined:
            return None

    def problem(self, symmetry: str) -> Problem:
        from verifier.conjectures.solving.problem import Problem

        return Problem.of(parse(self.text).text, symmetry, inequalities=self.inequalities)

    def slack(self, finding: Finding) -> float:
        return parse(self.text).slack(self._padded(finding.values))

    def outcomes(self, points: int, masks: Masks, until: float) -> NDArray[np.int8]:
        if not (conditions := [name for name in self.names if name in CONDITIONS]):
            return self._outcomes(points, masks, until)
        # Few classes meet a condition, and a claim that is restricted to those needs no more of the others.
        outcomes, _ = self._by_kernels(conditions, points, masks, inequalities=False)
        if len(places := np.flatnonzero(outcomes == Outcome.UNDECIDED)):
            rest = self._outcomes(points, masks[places], until)
            outcomes[places[: len(rest)]] = rest
            if len(rest) < len(places) or rest[-1] == Outcome.REFUTED:
                return outcomes[: places[len(rest) - 1] + 1]
        return outcomes

    def _outcomes(self, points: int, masks: Masks, until: float) -> NDArray[np.int8]:
        counted = [name for name in self.names if kernel_of(name)]
        outcomes, known = self._by_kernels(counted, points, masks, inequalities=False)
        if len(counted) == len(self.names):
            return outcomes
        places = np.flatnonzero(outcomes == Outcome.UNDECIDED)
        if self.inequalities and len(places):
            counted = [name for name in dict.fromkeys(["size", "points", *self._with_helpers]) if kernel_of(name)]
            pruned, _ = self._by_kernels(counted, points, masks[places], inequalities=True)
            outcomes[places[: len(pruned)]] = np.where(pruned == Outcome.REFUTED, Outcome.UNDECIDED, pruned)
        for place in np.flatnonzero(outcomes == Outcome.UNDECIDED).tolist():
            rows = rows_of_mask(points, int(masks[place]))
            outcomes[place] = self._complete(rows, known(place), in_full=False, inequalities=False).outcome
            if outcomes[place] == Outcome.REFUTED or time.monotonic() > until:
                return outcomes[: place + 1]
        return outcomes

    def _by_kernels(
        self, names: list[str], points: int, masks: Masks, *, inequalities: bool
    ) -> tuple[NDArray[np.int8], Callable[[int], Values]]:
        """What these parameters decide, up to the first counterexample, and a way to their values at each place."""
        columns = {name: kernel(masks, points) for name in names if (kernel := kernel_of(name))}
        kinds, firsts = np.zeros(len(masks), np.intp), np.zeros(1, np.intp)
        for column in columns.values():
            _, firsts, kinds = np.unique(kinds << 8 | column, return_index=True, return_inverse=True)
        known = [{name: spans.point(int(column[first])) for name, column in columns.items()} for first in firsts]
        by_kind = np.full(len(known), Outcome.UNDECIDED, np.int8)
        end = len(masks)
        for kind in np.argsort(firsts):  # in order, so that no class past a counterexample can raise an error
            tick()
            by_kind[kind] = self._decide(implied(known[kind], self.names) if inequalities else known[kind])
            if by_kind[kind] == Outcome.REFUTED:
                end = firsts[kind] + 1
                break
        return by_kind[kinds[:end]], lambda place: known[kinds[place]]

    def _padded(self, values: Values) -> Values:
        return {name: values.get(name, _NOT_COMPUTED) for name in self.names}

    def _decide(self, values: Values) -> Outcome:
        return parse(self.text).decide(self._padded(values))

    def _complete(self, rows: Rows, known: Values, in_full: bool, inequalities: bool) -> Finding:
        tick()
        listed_class = listed(rows, on_cube=self.on_cube)
        searched = dict(known) | (_shape(rows) if inequalities else {})

        def widened(values: Values) -> Values:
            return implied(values, self.names) if inequalities else values

        def decides(name: str, result: Result[Any]) -> bool:
            return not in_full and self._decide(widened(searched | {name: _span(result)})) != Outcome.UNDECIDED

        values = widened(searched)
        for name in self._with_helpers if inequalities else self.names:
            is_known = name in searched or ((span := values.get(name)) is not None and span.exact)
            if not is_known and self._decide(values) == Outcome.UNDECIDED:
                searched[name] = self._search(name, listed_class, partial(decides, name))
                values = widened(searched)
        return Finding(self._decide(values), values)


class _OnlyBounds(BaseException):
    """A callable asked for a parameter that was not settled. Its `except Exception` must not hide that."""


class CallableJudge(Judge):
    """Tries a claim that is a Python function."""

    def __init__(self, function: Callable[[Candidate], Any], *, invariant: bool, inequalities: bool = True) -> None:
        super().__init__(inequalities=inequalities)
        self.function, self.invariant = function, invariant
        self._invariance: dict[str, bool] = {}

    def identity(self) -> str:
        return "a function"

    def users_code(self) -> dict[str, object]:
        return {FUNCTION: self.function} | self._registered()

    def _find(self, rows: Rows, in_full: bool, inequalities: bool) -> Finding:
        def quickly(name: str, searched: Values) -> Value | None:
            return pinned(name, {**searched, **_shape(rows)}) if inequalities else None

        return self._call(self.function, rows, quickly)

    def outcomes(self, points: int, masks: Masks, until: float) -> NDArray[np.int8]:
        column = cache(lambda name: KERNELS[name](masks, points).tolist())
        claim = self._call_sealed if self.invariant else self.function
        found: list[Outcome] = []

        @cache
        def pinned_by(name: str, counted: tuple[tuple[str, int], ...]) -> Value | None:
            return pinned(name, {helper: spans.point(value) for helper, value in counted})

        def quickly(name: str, _: Values) -> Value | None:
            if name in KERNELS:
                value: int = column(name)[len(found)]
                return value
            if not self.inequalities:
                return None
            helpers = ("size", "points", *helpers_of(name))
            return pinned_by(name, tuple((helper, column(helper)[len(found)]) for helper in helpers))

        for mask in masks.tolist():
            found.append(self._call(claim, rows_of_mask(points, mask), quickly).outcome)
            if found[-1] == Outcome.REFUTED or time.monotonic() > until:
                break
        return np.array(found, np.int8)

    def _call_sealed(self, concepts: Candidate) -> object:
        """The claim's result, if it read only what symmetric classes share. On each of them it would then run alike."""
        sealed: Any = Sealed(concepts, self._is_invariant)
        try:
            result = self.function(sealed)
        except (Exception, _OnlyBounds) as error:
            # It may need a true tuple. If the error has another cause, it comes again with one.
            if was_opened(sealed) or isinstance(error, TypeError):
                raise NotInvariant from None
            raise
        if was_opened(sealed):
            raise NotInvariant
        return result

    def _is_invariant(self, name: str) -> bool:
        if name not in self._invariance:  # the catalogue is slow to ask for every class
            self._invariance[name] = name in self.parameters and self.parameters[name].invariant
        return self._invariance[name]

    def _call(
        self, claim: Callable[[Candidate], object], rows: Rows, quickly: Callable[[str, Values], Value | None]
    ) -> Finding:
        """`quickly` gets a name and the values searched for so far, and may know that parameter with no search."""
        values: dict[str, Span | None] = {}

        def look_up(name: str) -> Value | int:
            if base_name(name) not in self.parameters:
                raise AttributeError(str(unknown_name("parameter", name, self.parameters)))
            if (counted := quickly(name, values)) is not None:
                return counted
            if (span := values.get(name)) is None:
                _require_no_basis(base_name(name))
                parameter = parameter_named(name, self.parameters)
                concepts, listing = listed(rows, on_cube=parameter.needs_cube)
                question = parameter.ask(concepts).sharing(listing)
                span = values[name] = _span(best_result(question, current_run()))
            if not span.exact or not isinstance(span.low, Fraction):
                raise _OnlyBounds
            return span.low.numerator if span.low.denominator == 1 else span.low

        try:
            return Finding(outcome_of(claim(candidate(rows, look_up))), values)
        except (Undefined, ZeroDivisionError):
            return Finding(Outcome.SKIPPED, values)
        except _OnlyBounds:
            return Finding(Outcome.UNDECIDED, values)
        except Exception as error:
            error.add_note(f"The claim was being tried on rows:{','.join(rows)}")
            raise
        finally:
            tick()  # past the limit, API functions give the claim only bounds, so its word counts for nothing


def outcome_of(result: object) -> Outcome:
    """The outcome that a callable means by this result."""
    if result is None:
        return Outcome.SKIPPED
    if not isinstance(result, bool | np.bool_):
        raise BadInput(f"a claim returns True, False, or None to skip a class, not {result!r:.60}")
    return Outcome.HOLDS if result else Outcome.REFUTED


def pickled(claim: object) -> bytes:
    """The bytes in which a claim travels to a worker. Refuses one that cannot."""
    try:
        data: bytes = cloudpickle.dumps(claim)
    except Exception as error:
        raise BadInput(f"the claim cannot be pickled ({error}); pass jobs=1, and no scheduler") from None
    return data
