"""The clique that a DFA refutation of format 1 assumes and does not hold. So this choice must never change."""

from __future__ import annotations

from collections import Counter, defaultdict

from verifier.model import bits
from verifier.model.domain import Words
from verifier.model.run import ticking
from verifier.model.sample import Sample


def clique_of_format_1(words: Words, sample: Sample) -> list[int]:
    """The longest greedy clique among the 256 commonest prefixes. Ties go to the commoner, and then to the earlier."""
    letters, counts = len(words.letters), Counter({0: 0})
    for prefix in ticking(sample):
        while prefix >= 0:
            counts[prefix] += 1
            prefix = (prefix - 1) // letters
    prefixes = sorted(counts, key=lambda prefix: (-counts[prefix], prefix))[:256]
    apart, longest = _told_apart(words, sample, prefixes), list[int]()
    for start in ticking(range(len(prefixes))):
        clique, left = [start], apart[start]
        while left:
            clique.append(max(bits.members(left), key=lambda place: (apart[place] & left).bit_count()))
            left &= apart[clique[-1]]
        longest = max(longest, clique, key=len)
    return sorted(prefixes[place] for place in longest)


def _told_apart(words: Words, sample: Sample, prefixes: list[int]) -> list[int]:
    """For each prefix, a bit for each that some suffix tells from it."""
    places = {prefix: place for place, prefix in enumerate(prefixes)}
    before: dict[tuple[int, ...], list[int]] = defaultdict(lambda: [0, 0])  # by suffix, and then by label
    for point, label in ticking(sample.items()):
        prefix, suffix = 0, tuple(words.word(point))
        while prefix in places:
            before[suffix][label] |= 1 << places[prefix]
            prefix, suffix = prefix * len(words.letters) + suffix[0] + 1 if suffix else -1, suffix[1:]
    apart = [0] * len(prefixes)
    for rejecting, accepting in ticking({tuple(pair) for pair in before.values() if all(pair)}):
        for these, those in (rejecting, accepting), (accepting, rejecting):
            for place in bits.members(these):
                apart[place] |= those
    return apart
