"""Small groups of symmetries of a class. A scheme that respects one has far fewer unknowns.

These only guide the search. A scheme that is found is checked on every sample, and a failure proves nothing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from random import Random

import numpy as np

from verifier.dimensions.compression.samples import Permutation, Samples
from verifier.model import bits
from verifier.model.run import spend
from verifier.symmetry.automorphisms import Group
from verifier.symmetry.signed_groups import kinds_of_elements

_LARGEST_ORDER = 1500
_TRIES_TO_EXTEND = 8


class Subgroup:
    """A group with all its elements listed, the identity first."""

    def __init__(self, generators: Sequence[Permutation], elements: list[Permutation]) -> None:
        self.generators, self.elements = tuple(generators), elements
        word = np.uint64 if len(elements[0]) <= 64 else object
        self._bits = np.ones((), word) << np.array(elements, np.uint64).astype(word).T

    @classmethod
    def trivial(cls, width: int) -> Subgroup:
        return cls([], [tuple(range(2 * width))])

    @classmethod
    def generated(cls, generators: Sequence[Permutation]) -> Subgroup | None:
        """None if the group is too large to list."""
        elements = [tuple(range(len(generators[0])))]
        seen = set(elements)
        for element in elements:
            spend(len(generators) * (10 + len(element) // 2))
            for generator in generators:
                if (product := _after(generator, element)) not in seen:
                    seen.add(product)
                    elements.append(product)
            if len(elements) > _LARGEST_ORDER:
                return None
        return cls(generators, elements)

    def __len__(self) -> int:
        return len(self.elements)

    @cached_property
    def rigidity(self) -> float:
        """About how many elements fix a key of three labels. The more do, the fewer functions that key can have."""
        elements = np.array(self.elements)
        return float(((elements == elements[0]).mean(axis=1) ** 3).sum())

    def images(self, sample: int) -> list[int]:
        """The image of a sample under each element."""
        if len(self) == 1:
            return [sample]
        spend(60 + len(self) // 2)
        images: list[int] = self._bits[bits.members(sample)].sum(axis=0).tolist()
        return images

    def orbits(self, samples: Iterable[int]) -> Iterator[tuple[int, int]]:
        """The first of the samples from each orbit, with the size of the orbit."""
        seen: set[int] = set()
        for sample in samples:
            if sample not in seen:
                seen |= (orbit := set(self.images(sample)))
                yield sample, len(orbit)

    def has_room(self, concepts: list[int], keys: list[int]) -> bool:
        """Whether each orbit of concepts can have an orbit of keys that is no shorter, as the decoder needs."""
        spend(len(concepts) + len(keys))
        needed, offered = (sorted((size for _, size in self.orbits(each)), reverse=True) for each in (concepts, keys))
        return len(needed) <= len(offered) and all(map(int.__le__, needed, offered))


def _after(second: Permutation, first: Permutation) -> Permutation:
    return tuple(map(second.__getitem__, first))


class Subgroups:
    """Draws subgroups at random.

    Two random elements of a large group nearly always generate a large one. So a cyclic group is extended step by step,
    each time by an element that normalises it, which multiplies its order by little.
    """

    def __init__(self, samples: Samples, seed: int) -> None:
        self._whole, self._random = Group([samples.matrix]), Random(seed)
        self._width, self._concepts = samples.width, set(samples.concepts)
        self._kinds_drawn: set[object] = set()

    def draw(self, chains: int) -> list[Subgroup]:
        """The groups in so many chains from the trivial one up, but for those that look like one drawn before."""
        found = [] if self._kinds_drawn else [Subgroup.trivial(self._width)]
        self._kinds_drawn.update(map(_kind, found))
        for _ in range(chains if self._whole.order > 1 else 0):
            for group in self._chain():
                if (kind := _kind(group)) not in self._kinds_drawn:
                    self._kinds_drawn.add(kind)
                    found.append(group)
        return found

    def _chain(self) -> Iterator[Subgroup]:
        group = Subgroup.trivial(self._width)
        for _ in range(_TRIES_TO_EXTEND):
            element = self._normalising(group) if group.generators else None
            if element is None and group.generators and self._whole.order > _LARGEST_ORDER**2:
                continue
            element = element or self._element()
            if element not in group.elements and (larger := Subgroup.generated([*group.generators, element])):
                yield (group := larger)

    def _element(self) -> Permutation:
        """A uniformly random symmetry of the class."""
        element = self._whole.identity
        for _, moves in self._whole.levels:
            element = element[self._random.choice(moves)]
        return tuple(element.tolist())

    def _normalising(self, group: Subgroup) -> Permutation | None:
        """A symmetry of the class that conjugates each generator to an element of the group, if a guess gives one."""
        literals = range(2 * self._width)
        negation = tuple(literal ^ 1 for literal in literals)
        pairs = [(negation, negation)] + [(each, self._lookalike(each, group)) for each in group.generators]
        images: dict[int, int] = {}
        for literal in literals:
            if literal not in images:
                free = sorted(set(literals) - set(images.values()))
                self._random.shuffle(free)
                if (orbit := next(filter(None, (_carried(literal, image, pairs) for image in free)), None)) is None:
                    return None
                images |= orbit
        element = tuple(images[literal] for literal in literals)
        spend(10 * len(self._concepts))
        return element if len(set(element)) == len(element) and self._is_symmetry(element) else None

    def _lookalike(self, generator: Permutation, group: Subgroup) -> Permutation:
        """The generator itself as often as not, or else another element with cycles of the same lengths."""
        other = self._random.choice(group.elements)
        return other if self._random.random() < 0.75 and _cycle_type(other) == _cycle_type(generator) else generator

    def _is_symmetry(self, element: Permutation) -> bool:
        if len(self._concepts) == 1 << self._width:
            return True
        return all(sum(1 << element[x] for x in bits.members(each)) in self._concepts for each in self._concepts)


def _carried(literal: int, image: int, pairs: list[tuple[Permutation, Permutation]]) -> dict[int, int] | None:
    """The one-to-one b on the literal's orbit with b(literal) = image and b∘g = h∘b for each pair, or None."""
    images, pending = {literal: image}, [literal]
    for source in pending:
        spend(6 * len(pairs))
        for one, other in pairs:
            if one[source] not in images:
                pending.append(one[source])
            if images.setdefault(one[source], other[images[source]]) != other[images[source]]:
                return None
    return images if len(set(images.values())) == len(images) else None


def _cycle_type(element: Permutation) -> list[int]:
    lengths, left = [], set(element)
    while left:
        before, literal = len(left), left.pop()
        while (literal := element[literal]) in left:
            left.remove(literal)
        lengths.append(before - len(left))
    return sorted(lengths)


def _kind(group: Subgroup) -> object:
    """Something that conjugate groups share."""
    spend(200 + 10 * len(group))
    return kinds_of_elements(np.array(group.elements))
