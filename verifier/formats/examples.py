"""Labelled points as the user wrote them, before a domain gives them meaning."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

from verifier.families.base import Representation
from verifier.formats.numbering import refuse_if_renumbered
from verifier.formats.strings import alphabet, cube_beside
from verifier.formats.words import is_empty_word, point_named
from verifier.model import bits, limits
from verifier.model.domain import EMPTY_WORD, Cube, Domain, Points, Words
from verifier.model.errors import BadInput
from verifier.model.sample import Sample

SAMPLE_POINTS = limits.Limit("SAMPLE_POINTS", 2**22, "labelled points")
_FEW_INPUTS = 10

Written = str | tuple[str, ...]
"""A point's name, or its bits or letters one by one."""


class TableSample(Sample):
    """A sample that remembers which column of its table held the labels, so that an answer can say."""

    def __init__(self, labels: Iterable[tuple[int, bool]], label_column: str) -> None:
        super().__init__(labels)
        self.label_column = label_column


class WrittenSample(Sample):
    """A sample that remembers the functions from which it was read, since a search can start from them.

    With `inputs`, the functions name no others, and the sample has only the points at which all others are 0.
    """

    def __init__(
        self, labels: Iterable[tuple[int, bool]], functions: Sequence[Representation], inputs: list[int] | None = None
    ) -> None:
        super().__init__(labels)
        self.functions, self.inputs = functions, inputs


def whole_sample(
    function: Representation, domain: Domain, job: str, instead: str, *, free: Representation | None, narrow: bool
) -> WrittenSample:
    """The function's label at each point where `free` is not true. `job` and `instead` word a refusal.

    With `narrow`, a formula on a large cube is read only on the inputs that it names.
    """
    parts, inputs = [function] if free is None else [function, free], None
    points: Sequence[int] | None = None
    if narrow and isinstance(domain, Cube) and domain.n > _FEW_INPUTS:
        from verifier.families.written import named_inputs, on_inputs

        named = [range(1, domain.n + 1) if (some := named_inputs(part)) is None else some for part in parts]
        if len(used := sorted(set().union(*named))) < domain.n:
            SAMPLE_POINTS.check(1 << len(used), job, instead)
            spread = [0]
            for variable in reversed(used):
                spread += [point | 1 << domain.n - variable for point in spread]
            points, inputs, parts, domain = spread, used, [on_inputs(part, used) for part in parts], Cube(len(used))
    SAMPLE_POINTS.check(domain.size or 0, job, instead)
    labels, *left_out = (bits.labels_of(part.table(domain), domain.width) for part in parts)
    labelled = zip(points or range(domain.width), labels.tolist(), strict=True)
    return WrittenSample(compress(labelled, (~left_out[0]).tolist()) if left_out else labelled, [function], inputs)


class Example(NamedTuple):
    """A labelled point, and the line, row or item at which it was found."""

    place: int
    point: Written
    label: bool


@dataclass(frozen=True)
class Examples:
    """The examples of one file or object, which `origin` names in messages."""

    origin: str
    unit: str
    """What `Example.place` counts."""
    items: list[Example]
    declared: Words | None = None
    label_column: str | None = None
    """The heading or position of the labels, if they are a column of a table."""

    def on(self, domain: Domain) -> Sample:
        """The sample on this domain. A point outside it, or one with both labels, is refused with its place."""
        numbered = isinstance(domain, Points) and domain.is_numbered
        cube = cube_beside(domain)
        found: dict[int, Example] = {}
        for example in self.items:
            try:
                by_position = numbered and isinstance(example.point, tuple)
                if not by_position:
                    refuse_if_renumbered(domain)
                point = _point(example.point, cube if by_position else domain)
                if (earlier := found.setdefault(point, example)).label != example.label:
                    raise BadInput(f"{domain.name(point)!r:.60} has the other label at {self.unit} {earlier.place}")
            except BadInput as error:
                raise type(error)(f"{self.origin}, {self.unit} {example.place}: {error}") from None
        labels = ((point, example.label) for point, example in found.items())
        return Sample(labels) if self.label_column is None else TableSample(labels, self.label_column)

    def cube(self) -> Cube | None:
        """The cube of the longest point. `on` reports the points that do not fit it."""
        lengths = [0 if isinstance(point, str) and is_empty_word(point) else len(point) for _, point, _ in self.items]
        return Cube(max(lengths)) if lengths else None

    def words(self, context: Domain | None) -> Words:
        """The context's letters if they spell every word, and else those in use. 0 and 1 come as a pair."""
        if self.declared:
            return self.declared
        names = [point for _, point, _ in self.items if isinstance(point, str) and not is_empty_word(point, context)]
        long_letters = isinstance(context, Words) and any(len(letter) > 1 for letter in context.letters)
        spaced = long_letters or any(" " in name for name in names)
        used = {letter for name in names for letter in (name.split() if spaced else name)}
        used.update(letter for _, point, _ in self.items if isinstance(point, tuple) for letter in point)
        return replace(alphabet(used, context or Words.numbered(2)), guessed=True)


@dataclass(frozen=True)
class Partial:
    """Labels for some of the points of a cube that the file declares."""

    origin: str
    domain: Cube
    read: Callable[[bool], Sample]
    """Takes `narrow`, as `whole_sample` does."""

    def on(self, domain: Domain, *, narrow: bool = False) -> Sample:
        if cube_beside(domain) != self.domain:
            raise BadInput(f"{self.origin} is on {self.domain}, but the class is on {domain}")
        return self.read(narrow)


def _point(written: Written, domain: Domain | None) -> int:
    if domain is None:
        raise BadInput("the class is not on a cube, so give each point by its name: 1, 2, ...")
    if isinstance(domain, Words):
        spaced = isinstance(written, str) and written.count(" ")
        limits.LETTERS.check(spaced + 1 if spaced else len(written), "this word")
    if isinstance(written, str):
        return point_named(written, domain)
    letters = domain.letters if isinstance(domain, Words) else ("0", "1")
    for letter in written:
        if letter not in letters:
            raise BadInput(f"{letter!r:.40} is not one of {', '.join(letters):.80}")
    if isinstance(domain, Cube) and len(written) != domain.n:
        raise BadInput(f"the point has {len(written)} values, but the class has n={domain.n}")
    return domain.point((" " if isinstance(domain, Words) else "").join(written) or EMPTY_WORD)
