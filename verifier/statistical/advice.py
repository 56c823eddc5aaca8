"""Theorems 3.2 and 3.3: unlabelled points that answer a learner's target-independent queries."""

from __future__ import annotations

from fractions import Fraction

import numpy as np

from verifier.model.distribution import Distribution
from verifier.model.errors import BadInput
from verifier.model.numbers import Rational, exact, show
from verifier.model.run import ticking
from verifier.statistical.functions import Values, mean
from verifier.statistical.graph import survey
from verifier.statistical.oracles import draw
from verifier.statistical.protocol import Learner, Statistical
from verifier.statistical.reductions import Correlational, correlational, split

_Halves = dict[Values, Fraction]
"""Each target-independent half, with the least tolerance of a query that has it."""


def sample_size(queries: int, tolerance: Fraction, failure: Fraction) -> int:
    """The points that put Q = `queries` means all within τ/2, except with probability δ = `failure`.

    It is ⌈8τ⁻²·ln(2Q/δ)⌉, by Hoeffding's bound.
    """
    import sympy

    if not 0 < failure < 1:
        raise BadInput(f"the chance of failure must be between 0 and 1, not {show(failure):.40}")
    return int(sympy.ceiling(sympy.Rational(8 / tolerance**2) * sympy.log(sympy.Rational(2 * queries / failure))))


def sampling(learner: Learner, distribution: Distribution, failure: Rational, seed: int = 0) -> Correlational:
    """Theorem 3.2: a CSQ learner that knows only a sample, which is a bad one with probability at most `failure`."""
    size = _enough(_halves(learner), exact(failure, "the chance of failure"))
    return correlational(learner, draw(distribution, size, np.random.default_rng(abs(seed))))


def advice(learner: Learner, distribution: Distribution, seed: int = 0) -> Distribution:
    """Theorem 3.3: a sample that is checked on every query in the learner's tree, for `correlational`.

    Sizes double up to the one at which every other sample is good.
    """
    halves = _halves(learner)
    truths = {half: mean(half, distribution) for half in ticking(halves)}
    enough, generator, size = _enough(halves, Fraction(1, 2)), np.random.default_rng(abs(seed)), 1
    while True:
        sample = draw(distribution, size, generator)
        if all(2 * abs(mean(half, sample) - truths[half]) <= halves[half] for half in ticking(halves)):
            return sample
        size = min(2 * size, enough)


def _halves(learner: Learner) -> _Halves:
    halves: _Halves = {}
    for step, _ in survey(learner).nodes.values():
        if isinstance(step, Statistical):
            half = split(step)[1]
            halves[half] = min(step.tolerance, halves.get(half, step.tolerance))
    return halves


def _enough(halves: _Halves, failure: Fraction) -> int:
    return sample_size(max(1, len(halves)), min(halves.values(), default=Fraction(1)), failure)
