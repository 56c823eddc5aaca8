"""The search for a scheme of one size that respects one group, by a SAT solver."""

from __future__ import annotations

from itertools import islice

from verifier.dimensions.compression.decoder import Decoder
from verifier.dimensions.compression.samples import Rule, Scheme
from verifier.encodings.formula import FALSE
from verifier.model import bits
from verifier.model.errors import Fault
from verifier.model.run import current_budget, spend
from verifier.solvers.metered import MeteredSolver

_STEPS_PER_CLAUSE = 12
_SAMPLES_PER_ROUND = 400


class SchemeSearch:
    """A sample gets its clauses only once a decoder has failed on it. Under the trivial group it is complete."""

    def __init__(self, decoder: Decoder) -> None:
        self._decoder, self._formula = decoder, decoder.formula
        self._samples, self._size, self._group = decoder.samples, decoder.size, decoder.group
        self.required: list[int] = []
        """The samples that have their clauses."""

    def scheme(self) -> Scheme | None:
        """A scheme, or None if none of this size respects the group. Raises `Spent`."""
        samples, group = self._samples, self._group
        for key in self._decoder.first_keys if samples.form == "proper" else ():
            self._require_a_concept(key, self._decoder.has[key])
        solver = MeteredSolver(self._formula, current_budget())
        wanted = [concept for concept, _ in group.orbits(samples.concepts)]
        while True:
            for sample in wanted:
                self._require(sample)
            if (true := solver.solve()) is None:
                return None
            rules = self._rules(true)
            unserved = group.orbits(islice(samples.unserved(rules), _SAMPLES_PER_ROUND))
            if not (wanted := [sample for sample, _ in unserved]):
                return Scheme(rules, group.generators)
            if not set(wanted).isdisjoint(self.required):
                raise Fault("a compression scheme fails on a sample that it was made for")

    def _require_a_concept(self, key: int, has: list[int]) -> None:
        options = []
        for row in bits.members(self._samples.fitting(key)):
            spend(_STEPS_PER_CLAUSE * self._samples.width)
            options.append(option := self._formula.variable())
            for literal in bits.members(self._samples.concepts[row]):
                self._formula.add(-option, -has[literal ^ 1])
        self._formula.add(*options)

    def _require(self, sample: int) -> None:
        """Some key within the sample has a function that fits it."""
        self.required.append(sample)
        options = []
        for needed in {frozenset(needed) for _, needed in self._decoder.candidates(sample)}:
            spend(_STEPS_PER_CLAUSE * len(needed))
            options.append(option := self._formula.variable())
            for each in needed:
                self._formula.add(-option, each)
        self._formula.add(*options)

    def _rules(self, true: frozenset[int]) -> list[Rule]:
        return self._decoder.rules(true)


class StableSchemeSearch(SchemeSearch):
    """Also has unknowns for the compressor: the key of one sample from each orbit. Every sample gets them at once."""

    def __init__(self, decoder: Decoder) -> None:
        super().__init__(decoder)
        self._choices: dict[int, dict[int, int]] = {}
        """For the least sample of each orbit and each key within it, what says that the sample gets the key."""
        self._key_images: dict[int, list[int]] = {}

    def _require(self, sample: int) -> None:
        pending = [self._least(sample)[0]]
        if pending[0] not in self._choices:
            self._add_choices(pending[0])
            for larger in pending:
                self.required.append(larger)
                for literal in bits.members(larger):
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
                    self._formula.add(-chosen, self._decoder.has[key][dropped])

    def _rules(self, true: frozenset[int]) -> list[Rule]:
        """One for each sample that is no part of a larger one with the same key."""
        keys = {sample: next(k for k in choices if choices[k] in true) for sample, choices in self._choices.items()}
        parts = {self._least(sample ^ 1 << x)[0] for sample, key in keys.items() for x in bits.members(sample ^ key)}
        orbits = (map(Rule, self._images_of_key(keys[each]), self._group.images(each)) for each in keys.keys() - parts)
        return sorted({rule for orbit in orbits for rule in orbit})


def search_for(decoder: Decoder) -> SchemeSearch:
    """The search that suits the form of scheme."""
    return (StableSchemeSearch if decoder.samples.form == "stable" else SchemeSearch)(decoder)
