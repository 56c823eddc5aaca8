"""Smallest DNFs and CNFs by primes and covers."""

import json
import math
from itertools import combinations, product
from random import Random

import pytest

import verifier
from tests.brute import smallest as brute
from verifier.families.minimising import covering
from verifier.families.minimising.cuts import Row, missed_rows
from verifier.families.minimising.plain import has_cover
from verifier.families.minimising.search import fewest_terms, least_cover
from verifier.formats.inputs import read_class, read_sample
from verifier.model import pacing
from verifier.model.iterators import last
from verifier.oracles import refutations

LINES = [
    line
    for line in combinations(product(range(3), repeat=2), 3)
    if not any(sum(v) % 3 for v in zip(*line, strict=True))
]
AFFINE_PLANE = [sum(1 << k for k, line in enumerate(LINES) if x in line) for x in product(range(3), repeat=2)]
"""Five points are needed to meet its twelve lines, though a third of each point would do."""
FORMS = {
    "dnf:n={}": {},
    "cnf:n={}": {"label": False},
    "dnf:n={},width=3": {"width": 3},
    "dnf:n={},monotone=true": {"values": (1,)},
    "cnf:n={},monotone=true": {"label": False, "values": (0,)},
}


def assert_least(form, sample, n):
    family, least = read_class(form.format(n)), brute.fewest_terms(sample, n, **FORMS[form])
    labels = read_sample(brute.named(sample) or None, family.domain)
    sides = family.sides(labels)
    steps = list(fewest_terms(sides, 99))
    assert steps[-1][0] == min(least, 99)
    assert family.size_floor(labels) <= least
    assert all(lower <= least and (cover is None or len(cover) >= least) for lower, cover in steps)
    assert [has_cover(sides, min(least, 99) - less) for less in (1, 0)] == [False, least < math.inf]
    answer = verifier.consistent(family, sample=labels, smallest=True)
    assert answer.value == least
    assert least == math.inf or answer.representation.fits(labels)


@pytest.mark.parametrize("form", FORMS)
def test_every_sample_on_two_variables(form):
    for n in 1, 2:
        for sample in brute.samples(n):
            assert_least(form, sample, n)


@pytest.mark.parametrize("form", FORMS)
def test_random_samples(form):
    for seed in range(12):
        rng = Random(seed)
        sample = brute.random_sample(rng, n := 4 + seed % 3, rng.randrange(6, 60), rng.choice([0.4, 0.7]))
        assert_least(form, sample, n)


@pytest.mark.parametrize("hindered", [False, True])
def test_covers_that_the_rules_leave_open(hindered, monkeypatch):
    """Hindered, branch and bound must find the cover itself, and pauses at each node."""
    if hindered:
        monkeypatch.setattr(covering.Covering, "wander", lambda *_: None)
        monkeypatch.setattr(pacing, "UNITS_PER_TURN", 1)
    for seed in range(40):
        rng = Random(seed)
        monkeypatch.setattr(covering, "CUTTING_ROUNDS", 3 * (seed % 2))
        rows, width = range(rng.randrange(12, 30)), rng.randrange(8, 15)
        options = [rng.sample(range(width), rng.choice([2, 3, 3])) for _ in rows]
        sets = [frozenset(row for row in rows if column in options[row]) for column in range(width)]
        least = brute.least_cover(sets, rows)
        steps = list(least_cover([sum(1 << 3 * row for row in part) for part in sets]))
        assert all(lower <= least and {row for k in cover for row in sets[k]} == set(rows) for lower, cover in steps)
        assert steps[-1][0] == len(steps[-1][1]) == least
    assert last(least_cover(AFFINE_PLANE))[0] == 5


def test_each_cut_holds_for_every_cover():
    cuts = 0
    for seed in range(60):
        rng = Random(seed)
        rows = [Row(tuple(sorted(rng.sample(range(7), rng.choice([2, 3]))))) for _ in range(9)]
        covers = [x for x in product((0, 1), repeat=7) if all(row.slack(x) >= 0 for row in rows)]
        for _ in range(3):
            found = missed_rows(rows, [rng.choice([0, 1 / 3, 1 / 2, 1 / 2, 2 / 3, 1]) for _ in range(7)])
            assert all(row.slack(x) >= 0 for row in found for x in covers)
            rows, cuts = rows + found[:5], cuts + len(found)
    assert cuts > 100


def test_terms_are_prime_and_idle_inputs_cost_nothing():
    answer = verifier.consistent("dnf:n=60", sample="formula:x1 | x2 & ~x1 | x59 & x60", smallest=True)
    assert (answer.value, str(answer.representation)) == (3, "formula:x1 | x2 | x59 & x60")
    assert verifier.consistent("cnf:n=60", sample="formula:x7 ^ x30 ^ x60", smallest=True).value == 4


@pytest.mark.parametrize("smallest", [False, True])
@pytest.mark.parametrize("engine", ["auto", "sat"])
def test_a_certificate_on_the_inputs_in_use_is_about_the_whole_formula(tmp_path, engine, smallest):
    file = tmp_path / "narrow.json"
    verifier.consistent("dnf:n=40", sample="formula:x3 & x40", smallest=smallest, engine=engine, certificate=file)
    assert verifier.recheck(file).value == 1
    stored = json.loads(file.read_text())
    assert stored["question"]["inputs"] == [3, 40]
    stored["evidence"]["representation"] = [[-1, 3, 40]]  # which fits the four points, and is another function
    file.write_text(json.dumps(stored))
    assert "names another input" in verifier.recheck(file).summary


def test_a_bound_that_the_plain_search_ignores_is_proved_by_clauses(tmp_path):
    file, pairs = tmp_path / "rank.json", "formula:x1 & x2 | x3 & x4 | x5 & x6"
    assert verifier.consistent("decision-tree:n=7,rank=2", sample=pairs, smallest=True, certificate=file).no
    assert verifier.recheck(file).value == math.inf


def test_the_search_starts_from_the_formula_as_it_is_written():
    pairs = " | ".join(f"x{k} & x{k + 8}" for k in range(1, 9))
    assert verifier.consistent("dnf", sample=f"formula:{pairs}", smallest=True).value == 8
    assert verifier.consistent("circuit", sample=f"formula:{pairs}", smallest=True).value == 15


@pytest.mark.parametrize("family", ["dnf", "cnf", "decision-tree"])
def test_a_bound_that_the_checker_works_out_again(family, tmp_path, monkeypatch):
    monkeypatch.setattr(refutations, "QUICK_REFUTATIONS", (0, 1))
    sample, file = brute.named(brute.random_sample(Random(1), 7, 70)), tmp_path / "least.json"
    least = verifier.consistent(family, sample=sample, smallest=True, certificate=file).value
    assert verifier.recheck(file).value == least
    stored = json.loads(file.read_text())
    assert stored["evidence"]["ruled_out"] == least - 1
    stored["evidence"]["ruled_out"] += 1
    file.write_text(json.dumps(stored))
    assert "plain search does not rule" in verifier.recheck(file).summary


@pytest.mark.parametrize(
    ("floor", "cause"),
    [(["110", "111"], "one term can serve"), (["110", "110"], "named twice"), (["000"], "lacks the label")],
)
def test_a_false_floor_is_rejected(floor, cause, tmp_path):
    verifier.consistent("dnf", sample="hex:e8", smallest=True, certificate=(file := tmp_path / "least.json"))
    stored = json.loads(file.read_text())
    assert len(stored["evidence"]["floor"]) == 3
    stored["evidence"]["floor"] = floor
    file.write_text(json.dumps(stored))
    assert cause in verifier.recheck(file).summary
