"""The search for a scheme of one size that respects one group, by a SAT solver."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from verifier.dimensions.compression.samples import Rule, Samples, Scheme, literals_of
from verifier.dimensions.compression.subgroups import Subgroup
from verifier.encodings.formula import FALSE, TRUE, Formula
from verifier.model.errors import Fault
from verifier.model.run import current_budget, spend
from verifier.solvers.metered import MeteredSolver

_STEPS_PER_CLAUSE = 12
_ORBITS_PER_ROUND = 400


class SchemeSearch:
    """The unknowns are the decoder's labels for one key from each orbit. They are the same all along an orbit.

    A sample gets its clauses only once a decoder has failed on it. Under the trivial group the search is complete.
    """

    def __init__(self, samples: Samples, size: int, group: Subgroup) -> None:
        self._samples, self._size, self._group = samples, size, group
        self._formula = Formula()
        self._decoder: dict[int, list[int]] = {}
        """For each key and each literal, what says that the key's function has the literal."""
        self.required: list[int] = []
        """The samples that have their clauses."""

    def scheme(self) -> Scheme | None:
        """A scheme, or None if none of this size respects the group. Raises `Spent`."""
        solver = MeteredSolver(self._formula, current_budget())
        for key in self._samples.keys(range(self._samples.width), self._size):
            if key not in self._decoder:
                self._add_orbit(key)
        wanted: Iterable[int] = self._samples.concepts
        limit = None
        while True:
            for sample in sorted((each for each, _ in islice(self._group.orbits(wanted), limit)), key=int.bit_count):
                self._require(sample)
            if (true := solver.solve()) is None:
                return None
            rules = self._rules(true)
            unserved = self._samples.unserved(rules)
            if (first := next(unserved, None)) is None:
                return Scheme(rules, self._group.generators)
            if first in self.required:
                raise Fault("a compression scheme fails on a sample that it was made for")
            wanted, limit = (sample for part in ([first], unserved) for sample in part), _ORBITS_PER_ROUND

    def _add_orbit(self, key: int) -> None:
        """The unknowns of a key's function, which must respect every symmetry that fixes the key."""
        images = self._group.images(key)
        fixing = [element for element, image in zip(self._group.elements, images, strict=True) if image == key]
        has = [0] * (2 * self._samples.width)
        spend(len(has) * (10 + len(images)))
        for literal in range(len(has)):
            if not has[literal]:
                orbit = {element[literal] for element in fixing}
                if literal ^ 1 in orbit:  # neither label would respect them, so no sample can rely on either
                    variable = negation = FALSE
                else:
                    labels_kept = key >> literal & 1, key >> (literal ^ 1) & 1
                    variable = {(1, 0): TRUE, (0, 1): FALSE}.get(labels_kept) or self._formula.variable()
                    negation = -variable
                for other in orbit:
                    has[other], has[other ^ 1] = variable, negation
        for image, element in dict(zip(images, self._group.elements, strict=True)).items():
            self._decoder[image] = moved = has.copy()
            for literal, target in enumerate(element):
                moved[target] = has[literal]
        if self._samples.form == "proper":
            self._require_a_concept(key, has)

    def _require_a_concept(self, key: int, has: list[int]) -> None:
        options = []
        for row in literals_of(self._samples.fitting(key)):
            spend(_STEPS_PER_CLAUSE * self._samples.width)
            options.append(option := self._formula.variable())
            for literal in literals_of(self._samples.concepts[row]):
                self._formula.add(-option, -has[literal ^ 1])
        self._formula.add(*options)

    def _require(self, sample: int) -> None:
        """Some key within the sample has a function that fits it."""
        self.required.append(sample)
        literals, options = literals_of(sample), []
        for key in self._samples.keys_within(sample, self._size):
            spend(20 + _STEPS_PER_CLAUSE * (len(literals) - key.bit_count() // 2))
            needed = set(map(self._decoder[key].__getitem__, literals)) - {TRUE}
            if FALSE not in needed and not any(-each in needed for each in needed):
                options.append(option := self._formula.variable())
                for each in needed:
                    self._formula.add(-option, each)
        self._formula.add(*options)

    def _rules(self, true: frozenset[int]) -> list[Rule]:
        spend(2 * len(self._decoder) * self._samples.width)
        # A variable that is in no clause counts as false.
        return [
            Rule(key, sum(1 << literal for literal, each in enumerate(has) if (abs(each) in true) == (each > 0)))
            for key, has in self._decoder.items()
        ]


class StableSchemeSearch(SchemeSearch):
    """Also has unknowns for the compressor: the key of one sample from each orbit. Every sample gets them at once."""

    def __init__(self, samples: Samples, size: int, group: Subgroup) -> None:
        super().__init__(samples, size, group)
        self._choices: dict[int, dict[int, int]] = {}
        """For the least sample of each orbit and each key within it, what says that the sample gets the key."""
        self._key_images: dict[int, list[int]] = {}

    def _require(self, sample: int) -> None:
        pending = [self._least(sample)[0]]
        if pending[0] not in self._choices:
            self._add_choices(pending[0])
            for larger in pending:
                self.required.append(larger)
                for literal in literals_of(larger):
                    smaller, element = self._least(larger ^ 1 << literal)
                    if smaller not in self._choices:
                        self._add_choices(smaller)
                        pending.append(smaller)
                    self._add_stability(larger, literal, self._choices[smaller], element)

    def _least(self, sample: int) -> tuple[int, int]:
        """The least image of a sample, and the position of an element that gives it."""
        images = self._group.images(sample)
        return (least := min(images)), images.index(least)

    def _images_of_key(self, key: int) -> list[int]:
        if key not in self._key_images:
            self._key_images[key] = self._group.images(key)
        return self._key_images[key]

    def _add_choices(self, sample: int) -> None:
        fixing = [place for place, image in enumerate(self._group.images(sample)) if image == sample]
        keys = self._samples.keys_within(sample, self._size)
        spend(len(keys) * (4 * _STEPS_PER_CLAUSE + len(fixing)))
        keys = [key for key in keys if all(self._images_of_key(key)[place] == key for place in fixing)]
        self._choices[sample] = dict(zip(keys, self._formula.one_of(len(keys)), strict=True))

    def _add_stability(self, sample: int, dropped: int, choices_without: dict[int, int], element: int) -> None:
        """A key that lacks the literal `dropped` predicts it, and is also the key of the sample without it."""
        spend(_STEPS_PER_CLAUSE * len(self._choices[sample]))
        for key, chosen in self._choices[sample].items():
            if not key >> dropped & 1:
                self._formula.add(-chosen, choices_without.get(self._images_of_key(key)[element], FALSE))
                if key | 1 << dropped == sample:  # any larger sample leads here
                    self._formula.add(-chosen, self._decoder[key][dropped])

    def _rules(self, true: frozenset[int]) -> list[Rule]:
        """One for each sample that is no part of a larger one with the same key."""
        keys = {sample: next(k for k in choices if choices[k] in true) for sample, choices in self._choices.items()}
        parts = {self._least(sample ^ 1 << x)[0] for sample, key in keys.items() for x in literals_of(sample ^ key)}
        orbits = (map(Rule, self._images_of_key(keys[each]), self._group.images(each)) for each in keys.keys() - parts)
        return sorted({rule for orbit in orbits for rule in orbit})


def search_for(samples: Samples, size: int, group: Subgroup | None = None) -> SchemeSearch:
    """The search that suits the form of scheme. With no group it is complete."""
    kind = StableSchemeSearch if samples.form == "stable" else SchemeSearch
    return kind(samples, size, group or Subgroup.trivial(samples.width))
