"""Checkers for two kinds on listed classes, written from docs/certificates.md and with no code of ours."""

import copy
import math
import random
from fractions import Fraction
from pathlib import Path

import pytest

import verifier
from tests.checker.altering import at, check, issued, paths
from verifier.checker.certificate import KINDS
from verifier.formats.inputs import read_class
from verifier.model.errors import Rejected


def literals(table):
    return {place if label == "1" else -place for place, label in enumerate(table, 1)}


def claim_of(stored):
    texts = [stored["value"]] * 2 if "value" in stored else [stored["lower"], stored["upper"]]
    return [math.inf if text == "inf" else Fraction(text) for text in texts]


def fingerprint(stored):
    question, names = stored["question"], stored["question"]["domain"]["points"]
    sample = {(names.index(name) + 1) * (2 * label - 1) for name, label in question["sample"].items()}
    fitting = [literals(table) for table in set(question["class"]) if sample <= literals(table)]
    assert fitting

    def share(table):
        return min((Fraction(sum(x in c for c in fitting), len(fitting)) for x in literals(table)), default=1)

    hypothesis, upper = stored["evidence"].get("hypothesis"), claim_of(stored)[1]
    assert hypothesis is None or hypothesis in question["hypotheses"]
    assert upper >= 1 or all(share(table) <= upper for table in question["hypotheses"])
    return 0 if hypothesis is None else share(hypothesis), upper


def queries(stored):
    question, points = stored["question"], range(1, len(stored["question"]["domain"]["points"]) + 1)
    concepts, hypotheses = ({frozenset(literals(t)) for t in question[key]} for key in ("class", "hypotheses"))
    if not concepts <= hypotheses:
        return math.inf, math.inf

    def holding(sample):
        assert all(abs(x) in points for x in sample)
        return {concept for concept in concepts if concept >= set(sample)}

    def plain(left):
        return min(len(left), 1 + sum(len({x in concept for concept in left}) == 2 for x in points))

    def learner(node, held, k, replies):
        if "hypothesis" in node:
            assert frozenset(literals(node["hypothesis"])) in hypotheses
            possible = {-x for x in literals(node["hypothesis"])}
        elif "membership" in node:
            assert question["membership"]
            possible = {node["membership"], -node["membership"]}
        else:
            assert plain(held) <= k
            return
        for x in possible:
            left = held & holding([x])
            assert (left <= replies[x][0] and replies[x][1] < k) if replies.get(x) else plain(left) < k

    def adversary(node, held, k, replies):
        assert held
        if k == 1:
            return
        stock = set(replies) | frozenset.intersection(*held)
        assert not any(hypothesis >= stock for hypothesis in hypotheses)
        assert not question["membership"] or {abs(x) for x in stock} == set(points)
        if node.get("by") == "counting":
            assert sum(sorted((len(held - holding([x])) for x in replies), reverse=True)[: k - 1]) < len(held)
            return
        for x, to in replies.items():
            left = held & holding([x])
            assert (to[0] <= left and to[1] == k - 1) if to else (k <= 3 and len(left) >= k - 1)

    def bound(strategy, check_node):
        nodes, symmetries = strategy["nodes"], strategy["symmetries"]
        for symmetry in symmetries:
            assert sorted(map(abs, symmetry)) == list(points)
            for tables in concepts, hypotheses:
                assert {frozenset(i if x in t else -i for i, x in enumerate(symmetry, 1)) for t in tables} <= tables

        def leads_to(node, symmetry=None):
            assert node in range(len(nodes))
            assert symmetry in [None, *range(len(symmetries))]
            images = list(points) if symmetry is None else symmetries[symmetry]
            return holding([images[abs(x) - 1] * (x // abs(x)) for x in nodes[node]["sample"]]), nodes[node]["queries"]

        held = [holding(node["sample"]) for node in nodes]
        for node, its_concepts in zip(nodes, held, strict=True):
            replies = {x: leads_to(*rest) if rest else None for x, *rest in node["replies"]}
            assert len(replies) == len(node["replies"])
            assert node["queries"] >= 1
            assert all(abs(x) in points for x in replies)
            check_node(node, its_concepts, node["queries"], replies)
        assert not nodes[0]["sample"]
        return nodes[0]["queries"]

    return bound(stored["evidence"]["adversary"], adversary), bound(stored["evidence"]["learner"], learner)


def by_the_page(stored):
    try:
        lower, upper = {"fingerprint": fingerprint, "queries": queries}[stored["kind"]](stored)
    except AssertionError:
        return False
    return claim_of(stored)[0] <= lower and upper <= claim_of(stored)[1]


def by_our_checker(stored):
    try:
        return bool(check(stored))
    except Rejected:
        return False


def slightly_altered(stored, rng):
    """One number, label or bound is changed, and the types are kept."""
    stored = copy.deepcopy(stored)
    places = [path for path in paths(stored) if path[0] in ("question", "evidence", "value") and "domain" not in path]
    path = rng.choice([path for path in places if isinstance(at(stored, path), int | str) and path[-1] != "by"])
    part = at(stored, path)
    if path == ("value",):
        part = str(Fraction(part) * rng.choice([Fraction(1, 2), 2]))
    elif isinstance(part, str):
        place = rng.randrange(len(part))
        part = part[:place] + "10"[int(part[place])] + part[place + 1 :]
    else:
        part = 1 - part if path[0] == "question" else part + rng.choice([-1, 1])
    at(stored, path[:-1])[path[-1]] = part
    return stored


@pytest.mark.parametrize(
    ("ask", "options"),
    [(verifier.fingerprint, {"sample": {"1": 0}}), (verifier.queries, {}), (verifier.queries, {"membership": True})],
)
def test_both_checkers_agree(ask, options):
    rng, verdicts = random.Random(0), set()
    classes = [",".join(["00000", *(f"{row:05b}" for row in rng.sample(range(1, 32), 11))]) for _ in range(3)]
    classes.append(",".join(f"{row:08b}" for row in read_class("threshold:n=3").listing().matrix.tables()))
    for rows in classes:
        honest = issued(ask, f"rows:{rows}", **options)
        assert by_the_page(honest)
        for forged in (slightly_altered(honest, rng) for _ in range(40 if len(rows) < 100 else 8)):
            verdicts.add(verdict := by_the_page(forged))
            assert verdict == by_our_checker(forged), forged
    assert verdicts == {True, False}


def test_the_page_has_a_section_for_every_kind():
    page = (Path(__file__).parents[2] / "docs/certificates.md").read_text("utf-8")
    assert [kind for kind in KINDS if f"### `{kind}`" not in page] == []
