"""What every class of concepts can do: evaluate a representation, list its concepts, and encode itself."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self, get_type_hints

import numpy as np

from verifier.encodings.formula import Assignment, Formula, constant, signed
from verifier.encodings.points import OpenPoint
from verifier.families.settings import Settings
from verifier.families.urns import CONCEPTS, Polytope, Urn
from verifier.model import bits
from verifier.model.bits import Indices, Labels
from verifier.model.domain import Cube, Domain, Points, Words
from verifier.model.errors import Rejected
from verifier.model.matrix import Matrix
from verifier.model.run import ticking
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.symmetry.cube import Invariance

if TYPE_CHECKING:
    from verifier.families.automata import LanguageFitter


class Representation(ABC):
    """A function with a notation. `str` gives a class string that reads back to it."""

    domain: Domain

    @abstractmethod
    def label(self, point: int) -> bool:
        """The label at a point of `domain`. Any other point is `BadInput`, as `Domain.check` raises it."""

    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def to_data(self) -> Any:
        """JSON data for certificates, which the family's `from_data` reads."""

    @property
    def size(self) -> int:
        """In the family's measure; 0 where it has none."""
        return 0

    @property
    def threshold_weights(self) -> tuple[int, ...]:
        """Those of the constant and of x1, ..., xn, where the function is written as a halfspace. Otherwise none."""
        return ()

    def table(self, domain: Domain) -> int:
        """The labels on `domain`: the function's own, or for words any cut of it."""
        return bits.table_of(np.fromiter(map(self.label, ticking(range(domain.width))), np.bool_))

    def label_at(self, point: OpenPoint) -> int:
        """A literal equal to the label at a point that is not given. With this, the learner needs no table."""
        raise NotImplementedError

    @property
    def needs_table(self) -> bool:
        """Whether it lacks `label_at`."""
        return type(self).label_at is Representation.label_at

    def fits(self, sample: Sample) -> bool:
        return all(self.label(point) == label for point, label in ticking(sample.items()))

    def __repr__(self) -> str:
        return f"<{self}>"


@dataclass(frozen=True)
class Listing:
    """Distinct concepts as packed rows, and a representation of any of them on demand."""

    matrix: Matrix
    build: Callable[[int], Representation]
    smallest_first: bool = True
    """Whether each representation is a smallest one, with the rows in order of size."""
    origins: Indices | None = None
    by_solver: bool = False

    @classmethod
    def of(cls, concepts: list[Representation], domain: Domain, *, smallest_first: bool = False) -> Listing:
        tables = (concept.table(domain) for concept in ticking(concepts))
        return cls(Matrix.from_tables(domain, tables), concepts.__getitem__, smallest_first)

    def __len__(self) -> int:
        return len(self.matrix)

    def representation(self, row: int) -> Representation:
        return self.build(row if self.origins is None else int(self.origins[row]))

    def members(self) -> Iterator[Representation]:
        """A representation of each row in turn."""
        return map(self.representation, ticking(range(len(self))))

    def __iter__(self) -> Iterator[Representation]:
        return self.members()

    def take(self, rows: Indices | Labels) -> Listing:
        origins = np.arange(len(self)) if self.origins is None else self.origins
        return Listing(self.matrix.take(rows), self.build, self.smallest_first, origins[rows])

    def agreeing(self, sample: Sample) -> Listing:
        return self.take(self.matrix.agreeing(sample)) if sample else self

    def distinct(self) -> Listing:
        return self.take(bits.first_occurrences(self.matrix.rows))


@dataclass(frozen=True)
class Ranking(Urn):
    """Each member has exactly one rank below `size`, so a uniform rank gives an exactly uniform member."""

    size: int
    concept: Callable[[int], Representation | None]
    gaps: bool
    """Whether some ranks give None. If not, `size` is the number of members."""
    measure: str = CONCEPTS
    affine: bool = False
    """Whether the size is a power of 2, and the concept of rank a ^ b ^ c is the XOR of those of a, b and c."""

    def tickets(self, count: int, rng: Random) -> dict[int, Representation]:
        return {place: member for place in range(count) if (member := self.concept(rng.randrange(self.size)))}


Progress = tuple[int, Representation | None]
"""A proved lower bound on the least size, and the smallest consistent representation found so far."""


Sharing = Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]]
"""Works as `map` does, but may share the tasks among processes."""


@dataclass(frozen=True)
class ExactSearch:
    """A family's exhaustive search for a member that fits one sample."""

    sizes: Container[int]
    """Those at which it is to be preferred to a solver."""
    find: Callable[[int, Sharing], Representation | None]
    """A member of this size that fits, or None if there is none. It may assume that no smaller one fits."""


class Encoding(ABC):
    """An unknown member of a class inside a formula. Every solution decodes to one, and every concept has one."""

    is_whole: ClassVar[bool] = False
    """Whether the variables that it makes at first fix the member, so that labels add no freedom."""

    def __init__(self, formula: Formula, domain: Domain) -> None:
        self.formula = formula
        self.domain = domain

    @abstractmethod
    def label(self, point: int) -> int:
        """A literal equal to the label at the point."""

    @abstractmethod
    def decode(self, assignment: Assignment) -> Representation: ...

    def require(self, point: int, label: bool) -> None:
        self.formula.add(signed(self.label(point), label))

    def points_to_require(self, sample: Sample, wrong: Representation | None) -> list[int]:
        """Points of the sample to start with, or to add after a `wrong` solution. Fewer keep the formula small."""
        return list(sample)

    def differ(self, other: Self) -> Callable[[Assignment], int]:
        """Require that two unknown concepts differ. The result reads a point where they do from a solution."""
        differences = [self.formula.xor(self.label(x), other.label(x)) for x in range(self.domain.width)]
        self.formula.add(*differences)
        return lambda assignment: next(x for x, differs in enumerate(differences) if assignment(differs))


class CubeEncoding(Encoding):
    """An encoding that can be evaluated at an unknown point, so that nothing grows with the 2^n points."""

    domain: Cube
    is_whole = True

    @abstractmethod
    def output(self, inputs: list[int]) -> int:
        """A literal equal to the label where x1, ..., xn have the values of these literals."""

    def label(self, point: int) -> int:
        return self.output([constant(bit) for bit in self.domain.bits(point)])

    def differ(self, other: Self) -> Callable[[Assignment], int]:
        inputs = self.formula.group(self.domain.n)
        self.formula.add(self.formula.xor(self.output(inputs), other.output(inputs)))
        return lambda assignment: self.domain.from_bits([assignment(literal) for literal in inputs])


class CanonicalEncoding(Encoding):
    """An encoding with exactly one solution for each concept. Its only variables are `choices`, and gates on them."""

    def __init__(self, formula: Formula, domain: Domain) -> None:
        super().__init__(formula, domain)
        self.choices: list[int] = []

    def new_choices(self, count: int) -> list[int]:
        """So many new variables."""
        self.choices += (new := self.formula.group(count))
        return new


CanonicalEncoder = Callable[[Formula], CanonicalEncoding]


class _RowEncoding(Encoding):
    """A variable per row of a listing. Several cannot be true where they differ on a point whose label is used."""

    def __init__(self, formula: Formula, listing: Listing) -> None:
        super().__init__(formula, listing.matrix.domain)
        self._listing = listing
        self._rows = formula.group(len(listing))
        self._labels: dict[int, int] = {}
        formula.add(*self._rows)

    def label(self, point: int) -> int:
        if point not in self._labels:
            label = self._labels[point] = self.formula.variable()
            for row, value in zip(self._rows, self._listing.matrix.column(point).tolist(), strict=True):
                self.formula.add(-row, signed(label, value))
        return self._labels[point]

    def decode(self, assignment: Assignment) -> Representation:
        return self._listing.representation(next(row for row, taken in enumerate(self._rows) if assignment(taken)))


SHORT_CUTS = (
    "canonical_encoder",
    "checked_floor",
    "construct",
    "construct_decides",
    "contained_in",
    "count",
    "encode_checked",
    "encode_fitting",
    "encode_least",
    "exact_search",
    "floor_reason",
    "hardest_halfspaces",
    "holds_every_function",
    "ignores_idle_inputs",
    "language_fitter",
    "narrow_size",
    "one_per_orbit",
    "only_member",
    "plainly_rules_out",
    "ranking",
    "rewritten",
    "simplified",
    "size_floor",
    "size_proof",
    "symmetries",
    "urn",
)
"""The optional hooks of a family. Each states something about its concepts, and is trusted."""


@dataclass(frozen=True)
class ConceptClass(ABC):
    """A class of concepts. In a family, the fields after `domain` are the parameters of its class string.

    Only `name` and `listing` are required. A subclass that redefines `listing` or `encode` may hold other concepts than
    its parent, so it inherits none of the `SHORT_CUTS`. With a new `listing` alone, it is also encoded from that.
    """

    domain: Domain

    name: ClassVar[str]
    measure: ClassVar[str] = ""
    """What size counts, in the plural. Also the name of the parameter that bounds it, unless `size_field` is set."""
    size_field: ClassVar[str] = ""
    least_size: ClassVar[int] = 0
    is_listed: ClassVar[bool] = False
    """Whether the class was given as rows, and so has no class string."""
    size_proof: ClassVar[str] = "clauses"
    """What proves that no smaller member fits a sample: refuted clauses, or a rule that `oracles.refutations` names."""
    bisect_sizes: ClassVar[bool] = False
    """Whether sizes are so many, and so alike in difficulty, that the least is best found by bisection."""
    ignores_idle_inputs: ClassVar[bool] = False
    """Whether fixing an input of a member gives one that is no larger, and `simplified` gives one that reads no input
    which is the same all over the sample. A formula is then fitted on just the inputs that it names."""

    def __init_subclass__(cls) -> None:
        def is_outdated(hook: str, *definitions: str) -> bool:
            """Whether one of the definitions has been replaced since the hook was written."""
            author = next(parent for parent in cls.__mro__ if hook in vars(parent))
            return any(
                getattr(author, name, None) not in (None, getattr(ConceptClass, name), getattr(cls, name))
                for name in definitions
            )

        def restore_default(hook: str) -> None:
            setattr(cls, hook, vars(ConceptClass)[hook])

        for hook in [hook for hook in SHORT_CUTS if is_outdated(hook, "listing", "encode")]:
            restore_default(hook)
        if is_outdated("encode", "listing"):
            restore_default("encode")
        if cls.encode is ConceptClass.encode and is_outdated("from_data", "listing"):
            restore_default("from_data")

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        """Build the class from its class string. A family on neither the cube nor words overrides this."""
        on_words = get_type_hints(cls)["domain"] is Words
        domain = settings.words() if on_words else settings.cube()
        return cls(domain, **{field.name: settings.get(field.name, field.default) for field in fields(cls)[1:]})

    @abstractmethod
    def listing(self, sample: Sample = NO_SAMPLE) -> Listing:
        """The concepts consistent with the sample, as functions on `table_domain`. Raises `TooLarge` early."""

    def encode(self, formula: Formula, sample: Sample | None = None) -> Encoding:
        """An unknown member, added to the formula. By default it is a choice among the rows of the listing.

        Given a sample, the caller wants any one member that fits all of it. The formula need keep only one such,
        so `enough_size(sample)` is enough and the sample may serve to break symmetry.
        """
        return _RowEncoding(formula, self.listing())

    def encode_fitting(self, formula: Formula, sample: Sample) -> Encoding:
        """An unknown member that can be any concept consistent with the sample."""
        member = self.encode(formula)
        for point, label in sample.items():
            member.require(point, label)
        return member

    @property
    def canonical_encoder(self) -> CanonicalEncoder | None:
        """What adds an unknown member to a formula with one solution for each concept, if the family has a way."""
        return None

    def encode_least(self, formula: Formula, sample: Sample) -> Encoding:
        """As `encode`, where no member below the size bound fits the sample."""
        return self.encode(formula, sample)

    def from_data(self, raw: Any) -> Representation:
        """The member that `Representation.to_data` wrote. Raises `Rejected` unless it is one, within every bound.

        By default it is looked up in the listing, so a family whose `encode` gives other members must define this too.
        """
        text = json.dumps(raw, sort_keys=True)
        for member in self.listing().members():
            if json.dumps(member.to_data(), sort_keys=True) == text:
                return member
        raise Rejected(f"{text:.40} is not a member of {self}")

    def enough_size(self, sample: Sample | None = None) -> int:
        """A proved size within which every concept has a representation, the class's own bound at most.

        Given a sample: within which every labelling of its points that the class has is represented.
        By default it is read from the listing.
        """
        return max((member.size for member in self.listing().members()), default=0) if self.measure else 0

    def size_floor(self, sample: Sample) -> int:
        """A proved lower bound on the size of a member that fits the sample."""
        return self.least_size

    def floor_reason(self, sample: Sample) -> tuple[str, ...]:
        """What `size_floor` chose, for a certificate to hold."""
        return ()

    def checked_floor(self, sample: Sample, reason: tuple[str, ...]) -> int:
        """The floor that a certificate's reason proves, with no search. Raises `Rejected` if the reason is false."""
        return self.size_floor(sample)

    def encode_checked(self, formula: Formula, sample: Sample, reason: tuple[str, ...], *, least: bool) -> Encoding:
        """`encode_least` or `encode`, with any choice taken from a reason that `checked_floor` has accepted."""
        return (self.encode_least if least else self.encode)(formula, sample)

    def ranking(self, sample: Sample) -> Ranking | None:
        """The consistent concepts by number, where the family can do that without listing them. May be `TooLarge`."""
        return None

    def urn(self, sample: Sample) -> Urn | Polytope | None:
        """The quickest way that the family has to draw uniformly what fits the sample. May be `TooLarge`."""
        return self.ranking(sample)

    def count(self, sample: Sample) -> int | float | None:
        """The number of consistent concepts, perhaps `math.inf`, where structure gives it without listing."""
        return None

    def construct(self, sample: Sample) -> Representation | None:
        """A consistent member, where one can be written down without search. None does not mean there is none."""
        return None

    @property
    def construct_decides(self) -> bool:
        """Whether None from `construct` does mean that no member fits."""
        return False

    def rewritten(self, function: Representation, sample: Sample) -> Representation | None:
        """A member that fits the sample, made with no search from the way in which a `function` that fits is written.

        It keeps every bound of the class, but perhaps that on size. Where the class holds the function as it is
        written, it is no larger.
        """
        return None

    def simplified(self, member: Representation, sample: Sample) -> Representation:
        """A member that fits the sample as this one does, without the parts that the sample has no need of."""
        return member

    def narrow_size(self, sample: Sample, lower: int, best: Representation | None) -> Iterator[Progress]:
        """Ever closer bounds on the least size of a member that fits, from those given, by the family's own search.

        If they have not met when it ends, `exact_search` and the solver go on from there.
        """
        return iter(())

    def plainly_rules_out(self, sample: Sample, size: int) -> bool:
        """Whether a plain search, which calls `spend`, shows that no member of at most this size fits.

        A checker runs it where `narrow_size` has proved more than a refutation of a reasonable length can.
        """
        return False

    def exact_search(self, sample: Sample, sizes: range) -> ExactSearch | None:
        """A search to use in place of a solver, if the family has one that suits the sample and the undecided sizes."""
        return None

    @property
    def symmetries(self) -> Invariance:
        """Operations that take every concept to a concept, under the present parameters. Exact counts rest on this."""
        return Invariance.NONE

    def one_per_orbit(self) -> Iterable[Representation] | None:
        """One concept from each orbit of `symmetries`, where the family finds them without listing the class."""
        return None

    def hardest_halfspaces(self) -> Iterable[Representation] | None:
        """In a class of halfspaces, a few members that are proved to include its least margin and greatest weight."""
        return None

    @property
    def contained_in(self) -> dict[str, int | None]:
        """Families known to hold every concept, each with a bound that is enough, or None for no bound.

        The bound is the width of `dnf`, `cnf` and `decision-list`, and the size of any other. The nearest comes first.
        """
        return {}

    @property
    def language_fitter(self) -> LanguageFitter | None:
        """For a family of automata, how it writes down a member for a whole language."""
        return None

    @property
    def only_member(self) -> Representation | None:
        """The function, if the class was given as one function. It needs no table."""
        return None

    def names_of(self, listing: Listing) -> tuple[str, ...]:
        """The name of each row of one of the class's listings, or nothing if the concepts have no names."""
        return ()

    @property
    def holds_every_function(self) -> bool:
        """Whether the class is, by definition, every function on its domain. False need not mean one is missing."""
        return False

    @property
    def table_domain(self) -> Domain:
        """A finite domain on which distinct concepts differ."""
        return self.domain

    @property
    def size_bound(self) -> int | None:
        bound: int | None = getattr(self, self.size_field or self.measure) if self.measure else 0
        return bound

    def size_of(self, member: Representation) -> int:
        return member.size if self.measure else 0

    def resized(self, size: int) -> Self:
        """The same class with this size bound."""
        changes: dict[str, Any] = {self.size_field or self.measure: size} if self.measure else {}
        return replace(self, **changes)

    def cut(self, length: int) -> Self:
        """The same class on words of at most this length. Other domains have no length."""
        return replace(self, domain=self.domain.cut(length)) if isinstance(self.domain, Words) else self

    def within_bound(self, *proved: int) -> int:
        """The least of the class's own size bound and some proved ones."""
        return min(proved if self.size_bound is None else (self.size_bound, *proved))

    def parameters(self) -> dict[str, Any]:
        """The parameters that are not at their default, by name."""
        settings = ((field.name, getattr(self, field.name), field.default) for field in fields(self)[1:])
        return {name: value for name, value, default in settings if value != default}

    def __getstate__(self) -> dict[str, Any]:
        """All but what a `cached_property` keeps, which a pickle or a copy can work out again."""
        kept = vars(self).items()
        return {name: part for name, part in kept if not isinstance(getattr(type(self), name, None), cached_property)}

    def __str__(self) -> str:
        shown: dict[str, Any] = {"n": self.domain.n} if isinstance(self.domain, Cube) else {}
        if isinstance(self.domain, Points):
            shown["points"] = self.domain.size
        shown |= self.parameters()
        if isinstance(self.domain, Words):
            shown |= {"letters": len(self.domain.letters), "length": self.domain.length}
        settings = ",".join(f"{key}={str(value).lower()}" for key, value in shown.items() if value is not None)
        return f"{self.name}:{settings}" if settings else self.name
