"""The unknowns of a decoder that respects a group."""

from __future__ import annotations

from collections.abc import Container, Iterator
from operator import neg

from verifier.dimensions.compression.samples import Rule, Samples
from verifier.dimensions.compression.subgroups import Subgroup
from verifier.encodings.formula import FALSE, TRUE, Formula
from verifier.model import bits
from verifier.model.run import spend


class Decoder:
    """The function of one key from each orbit is unknown, and gives those of the others.

    It must respect the symmetries that fix its key. At a point where neither label would, no sample can rely on it.
    """

    def __init__(self, samples: Samples, size: int, group: Subgroup | None = None) -> None:
        self.samples, self.size, self.group = samples, size, group or Subgroup.trivial(samples.width)
        self.formula = Formula()
        self.has: dict[int, list[int]] = {}
        """For each key and each literal of the class, the unknown which says that the key's function has it."""
        self.first_keys: list[int] = []
        """One from each orbit."""
        self._orbit_of: dict[int, int] = {}
        for key in samples.all_keys(size):
            if key not in self.has:
                self._add_orbit(key)

    def _add_orbit(self, key: int) -> None:
        images, elements = self.group.images(key), self.group.elements
        fixing = [element for element, image in zip(elements, images, strict=True) if image == key]
        has = [0] * (2 * self.samples.width)
        spend(len(has) * (10 + len(images)))
        for literal in range(len(has)):
            if not has[literal]:
                orbit = {element[literal] for element in fixing}
                if literal ^ 1 in orbit:
                    unknown = negation = FALSE
                else:
                    labels_kept = key >> literal & 1, key >> (literal ^ 1) & 1
                    unknown = {(1, 0): TRUE, (0, 1): FALSE}.get(labels_kept) or self.formula.variable()
                    negation = -unknown
                for other in orbit:
                    has[other], has[other ^ 1] = unknown, negation
        for image, element in dict(zip(images, elements, strict=True)).items():
            self._orbit_of[image] = len(self.first_keys)
            self.has[image] = moved = has.copy()
            for literal, target in enumerate(element):
                moved[target] = has[literal]
        self.first_keys.append(key)

    def candidates(self, sample: int) -> Iterator[tuple[int, set[int]]]:
        """Each key within the sample whose function may fit it, with the unknowns that must then be true."""
        literals, keys = bits.members(sample), self.samples.keys_within(sample, self.size)
        spend(len(keys) * (15 + len(literals)))
        for key in keys:
            needed = set(map(self.has[key].__getitem__, literals)) - {TRUE}
            if FALSE not in needed and needed.isdisjoint(map(neg, needed)):
                yield key, needed

    def can_match(self) -> bool:
        """Whether each orbit of concepts can have its own orbit of keys. A search is slow to see that they cannot."""
        concepts = (concept for concept, _ in self.group.orbits(self.samples.concepts))
        options = [{self._orbit_of[key] for key, _ in self.candidates(concept)} for concept in concepts]
        owners: dict[int, int] = {}
        for newcomer in range(len(options)):
            paths: list[tuple[int, dict[int, int]]] = [(newcomer, {})]  # who needs an orbit, after which changes
            reached: set[int] = set()
            for concept, changes in paths:
                spend(10 + len(options[concept]))
                if free := options[concept] - owners.keys():
                    owners |= changes | {min(free): concept}
                    break
                paths += ((owners[orbit], changes | {orbit: concept}) for orbit in options[concept] - reached)
                reached |= options[concept]
            else:
                return False
        return True

    def rules(self, true: Container[int]) -> list[Rule]:
        """A rule for each key, when just these variables are true."""
        spend(2 * len(self.has) * self.samples.width)
        return [
            Rule(key, sum(1 << literal for literal, each in enumerate(has) if (abs(each) in true) == (each > 0)))
            for key, has in self.has.items()
        ]
