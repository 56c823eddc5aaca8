"""The scheme that keeps the mistakes of an online learner."""

from __future__ import annotations

from verifier.dimensions.compression.samples import Rule, Samples, Scheme
from verifier.dimensions.littlestone import Littlestone
from verifier.model.run import spend


def mistake_scheme(samples: Samples) -> Scheme:
    """A stable scheme that needs no labels, and is no larger than the Littlestone dimension.

    The learner goes through the points in order, and learns only from its mistakes, which are the key. It predicts the
    label that leaves the greater dimension, so each mistake lowers that. The decoder runs the same learner.
    """
    littlestone, rules = Littlestone(samples.matrix), []
    pending = [(0, 0, 0, samples.everything)] if samples.everything else []
    for start, key, labels, alive in pending:
        spend(20 + 100 * (samples.width - start), len(samples.concepts))
        for point in range(start, samples.width):
            wrong = min(2 * point + 1, 2 * point, key=lambda label: littlestone.dimension(alive & samples.masks[label]))
            if left := alive & samples.masks[wrong]:
                pending.append((point + 1, key | samples.key(wrong), labels | 1 << wrong, left))
            labels |= 1 << (wrong ^ 1)
        rules.append(Rule(key, labels))
    return Scheme(rules)
