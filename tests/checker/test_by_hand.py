"""Forgeries that chance would not find, and short files that ask for much."""

import random
import tracemalloc
from itertools import combinations, product

import pytest

import verifier
from tests.checker.altering import altered, read_stored
from verifier.certificates.checking import check
from verifier.model.errors import Rejected


def file_of(kind, question, evidence, **claims):
    return {"format": 2, "kind": kind, "question": question, "evidence": evidence, **claims}


def profile(domain, concepts, step, value):
    values = {step["parameter"]: {"lower": value[0], "upper": value[1]}}
    return file_of("profile", {"domain": domain, "class": concepts}, {"steps": [step]}, values=values)


def test_the_projection_of_the_empty_class_has_no_dimension_0():
    inner = {"steps": [{"parameter": "vc", "upper": "-1"}]}
    step = {"parameter": "projected(vc)", "lower": "-1", "upper": "-1", "evidence": [inner]}
    assert check(profile({"n": 0}, [], step, ("-1", "-1"))).claims["projected(vc)"] == (-1, -1)
    with pytest.raises(Rejected, match="at least -1, not 0"):
        check(profile({"n": 0}, [], step, ("0", "0")))


def test_a_class_is_no_language_to_count_with():
    question = {"domain": {"n": 1}, "class": "all", "language": "all", "sample": {}}
    with pytest.raises(Rejected, match="a language is one automaton"):
        check(file_of("count", question, {}, lower="0", upper="1"))


def test_a_label_is_not_taken_for_its_class():
    assert "that the labels describe their classes" in check(read_stored("format-2/profiles")).not_shown


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("learner", "nodes", 0, "replies"), [[-1, -1]], "position -1 is out of range"),
        (("learner", "nodes", 0, "replies"), [[x, 0] for x in range(-4, 5) if x], "too much to do"),
        (("adversary", "nodes", 0, "replies"), [[x, 0] for x in range(-4, 5) if x], "rules out"),
        (("adversary", "nodes", 0, "replies"), [[1], [1]], "comes twice"),
        (("adversary", "symmetries"), [[1, 1, 3, 4]], "each point once"),
        (("adversary", "symmetries"), [[-1, 2, 3, 4]], "does not keep"),
    ],
)
def test_a_strategy_has_no_cycle_and_no_false_symmetry(path, value, message):
    certificate = read_stored("format-2/queries-membership")
    with pytest.raises(Rejected, match=message):
        check(altered(certificate, ("evidence", *path), value))


def test_a_number_of_millions_of_digits_is_not_written_out():
    with pytest.raises(Rejected, match="at most a number of 16,777,217 bits, not 1"):
        check(file_of("count", {"domain": {"n": 24}, "class": "all", "sample": {}}, {}, value="1"))


@pytest.mark.parametrize(
    ("n", "concepts", "step", "message"),
    [
        (24, [], {"parameter": "graph_degree", "upper": "0"}, "an empty class on so many points"),
        (22, "formula:x1", {"parameter": "graph_degree", "upper": "0"}, "VERIFIER_MAX_RECHECK_STEPS"),
        (23, "formula:x1", {"parameter": "vc", "upper": "0"}, "VERIFIER_MAX_CHECKED_POINTS"),
        (22, "formula:x1", {"parameter": "nctd", "lower": "2000000", "evidence": {}}, "that large"),
        (22, "formula:x1", {"parameter": "compression", "lower": "2000000", "evidence": {"points": []}}, "that large"),
    ],
)
def test_a_wide_class_in_a_few_bytes_is_turned_away_at_once(n, concepts, step, message):
    with pytest.raises((verifier.TooLarge, Rejected), match=message):
        check(profile({"n": n}, concepts, step, ("0", "inf")))


def largest_star(rows, hollow):
    def fits(sample):
        return any(all(row[x] == label for x, label in sample.items()) for row in rows)

    points = range(len(rows[0]))
    parts = (part for size in range(len(points) + 1) for part in combinations(points, size))
    samples = (dict(zip(part, labels, strict=True)) for part in parts for labels in product("01", repeat=len(part)))
    stars = (s for s in samples if fits(s) != hollow and all(fits(s | {x: "10"[int(s[x])]}) for x in s))
    return max(map(len, stars), default=0)


@pytest.mark.parametrize("name", ["star", "hollow_star"])
def test_no_star_is_missed(name):
    """With constant, repeated and negated points, which the search passes over."""
    for rng in map(random.Random, range(60)):
        size = rng.randint(1, 9)
        columns = [rng.choice([0, *[rng.getrandbits(size)] * 6]) for _ in range(rng.randint(1, 4))]
        columns += [rng.choice(columns) ^ -rng.randint(0, 1) for _ in range(rng.randint(0, 2))]
        rows = ["".join(str(column >> row & 1) for column in columns) for row in range(size)]
        value, domain = largest_star(rows, name != "star"), {"points": list("abcdef")[: len(columns)]}
        assert check(profile(domain, rows, {"parameter": name, "upper": str(value)}, ("-1", str(value))))
        with pytest.raises(Rejected, match="its rule gives"):
            check(profile(domain, rows, {"parameter": name, "upper": str(value - 1)}, ("-1", "inf")))


def test_the_steps_bound_the_memory_of_a_search(monkeypatch):
    monkeypatch.setenv("VERIFIER_MAX_RECHECK_STEPS", str(2**21))
    tracemalloc.start()
    try:
        with pytest.raises(verifier.TooLarge, match="lower bound on mq"):
            check(profile({"n": 4}, "all", {"parameter": "mq", "lower": "16"}, ("16", "inf")))
        assert tracemalloc.get_traced_memory()[1] < 2**21 * 12
    finally:
        tracemalloc.stop()
