"""The bound on rounds, and line 15 from approximate counts."""

from dataclasses import replace
from fractions import Fraction
from itertools import count

import pytest

from tests.statements.trying import failure, named, outcome, written
from verifier.equivalence import figure_one, paper
from verifier.model.errors import TooLarge
from verifier.oracles import models
from verifier.oracles.approximate import Approximation, approximate
from verifier.oracles.engine import Enumerating
from verifier.statements.gavalda.approximate_counting import Argument, in_symbols
from verifier.statements.gavalda.iterations import closed_forms, most_rounds
from verifier.statements.gavalda.support.machine import LearnerParts

COUNTING = "gavalda/approximate-counting"


@pytest.mark.parametrize("share", [Fraction(1), Fraction(3, 4), Fraction(1, 2), Fraction(2, 7), Fraction(1, 48)])
def test_most_rounds_is_the_last_with_a_bound_above_one(share):
    for bits in range(1, 9):
        assert most_rounds(bits, share) == next(i for i in count() if 2**bits * (1 - share) ** (i + 1) <= 1)


@pytest.mark.parametrize("absorb", [paper.absorb_as_printed, lambda ask, sample, point: (sample, None)])
def test_a_round_that_adds_nothing_is_refuted(absorb):
    instances = named("three languages")
    assert "neither halts nor adds" in failure(
        "gavalda/iterations", instances, construction=LearnerParts(absorb=absorb)
    )


def test_the_smaller_bound_cannot_be_lowered_by_a_tenth():
    def lowered(bits, q):
        return closed_forms(bits, q * Fraction(9, 10))

    assert "not below 16(n+1)q·ln 2" in failure("gavalda/iterations", bounds=lowered)


def test_a_huge_q_is_refused(tmp_path):
    with pytest.raises(TooLarge, match="use a smaller q"):
        outcome("gavalda/iterations", written(tmp_path, 'rows = ["01", "10"]\nq = 1e30'))


@pytest.mark.parametrize(
    ("argument", "expected"),
    [
        (Argument(factor=3), "is rejected"),
        (Argument(accepted=lambda q: 1 / (3 * q)), "is rejected"),
        (Argument(accepted=lambda q: 1 / (5 * q)), "is accepted"),
        (Argument(promised=lambda q: figure_one.line_15_threshold(q) * 16 / 15), "is accepted"),
    ],
)
def test_each_constant_is_tight(argument, expected):
    assert expected in failure(COUNTING, argument=argument)
    assert "need not give" in in_symbols(argument).failure


class CountsFalseAsTrue(Enumerating):
    def tally(self, sample):
        tally = super().tally(sample)
        return replace(tally, ones=tally.total - tally.ones)


def test_wrong_counts_are_refuted():
    assert "a share" in failure(COUNTING, engine=CountsFalseAsTrue)


def test_a_wrong_count_of_models_is_refuted(monkeypatch, tmp_path):
    count_by_diagram = models.count_by_diagram
    monkeypatch.setattr(models, "count_by_diagram", lambda *arguments: count_by_diagram(*arguments) + 1)
    assert "the engine counts" in failure(COUNTING, written(tmp_path, 'class = "conjunction:n=2"'))


def test_a_shipped_instance_needs_hashing():
    def noting(*arguments):
        *_, last = approximate(*arguments)
        methods.append(last.method)
        yield last

    methods = []
    instances = named("dfa:states=3,length=3")
    assert outcome(COUNTING, instances, counter=noting).verdict == "holds"
    assert len(methods) >= 3
    assert all("hashing" in method for method in methods)


@pytest.mark.parametrize(
    ("report", "expected"),
    [
        (lambda true: Approximation(1, 2 * true + 1), "misses 10 by more than a factor 2"),
        (lambda true: Approximation(1, true // 3), "misses 10 by more than a factor 2"),
        (lambda true: Approximation(true + 1, true + 1), "proof that is wrong"),
        (lambda true: Approximation(1, true - 1, exact=True), "proof that is wrong"),
    ],
)
def test_a_broken_counter_is_refuted(tmp_path, report, expected):
    def counter(engine, sample, *_):
        yield report(engine.count(sample))

    assert expected in failure(COUNTING, written(tmp_path, 'class = "conjunction:n=2"'), counter=counter)


def test_a_miss_within_the_confidence_is_no_refutation(tmp_path):
    def unlucky(engine, sample, *_):
        yield Approximation(1, engine.count(sample) * (2 if next(calls) % 5 else 8))

    calls = count()
    assert outcome(COUNTING, written(tmp_path, 'class = "conjunction:n=2"'), counter=unlucky).verdict == "holds"
