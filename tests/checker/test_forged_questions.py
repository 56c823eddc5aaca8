"""Every kind of certificate on every kind of domain, with parts of other questions put in. What passes is true."""

import random
from functools import cache
from itertools import islice

import pytest

import verifier
from tests.brute.certificates import ON_ANY_LENGTH, are_true, names, sizes
from tests.checker.altering import (
    GONE,
    accepted_claims,
    altered,
    at,
    parts_by_key,
    paths,
    randomly_altered,
    read_stored,
    rechecked,
    stored,
)
from verifier.certificates.families import model_domain
from verifier.certificates.migration import FORMAT_1_KINDS, class_from_string
from verifier.checker.domain import read_domain
from verifier.families.explicit import Explicit
from verifier.families.tables import Table, text_table
from verifier.model.matrix import Matrix

THREE, FOUR = ["001", "010", "110"], ["0001", "0010", "0100", "1110", "0111"]
AUTOMATA = ["dfa:states=2", "nfa:states=2", "dfa:states=1"]
ON_THE_CUBE = ["conjunction", "threshold", "parity:n=2", "dnf:n=2,terms=1", "decision-list:n=2,length=1"]

# Each domain, with classes on it.
DOMAINS = {
    "plain points": ({"points": ["1", "2", "3"]}, ["singletons", "half-intervals:points=3", "all", THREE, []]),
    "plain points, as many as a cube's": ({"points": ["1", "2", "3", "4"]}, [FOUR, "boxes:side=4,dimensions=1"]),
    "named points": ({"points": ["b", "a", "3"]}, [THREE, "all", "table:011"]),
    "points named as a cube's": ({"points": ["11", "00", "10", "01"]}, [FOUR, FOUR[:2], "table:0110"]),
    "points named by numbers": ({"points": ["2", "3", "1"]}, [THREE, "all"]),
    "no points": ({"points": []}, [[""], []]),
    "grid": ({"points": ["(1 1)", "(1 2)", "(2 1)", "(2 2)"]}, ["boxes:side=2,dimensions=2", FOUR]),
    "cube": ({"n": 2}, [*ON_THE_CUBE, "circuit:n=2,gates=1", "decision-tree:leaves=2", "formula:x1 & ~x2", FOUR]),
    "cube with names": ({"n": 2, "variables": ["roof", "rain"]}, ["parity", "formula:rain & ~roof", FOUR[:2]]),
    "cube of one point": ({"n": 0}, ["all", "conjunction", ["1"]]),
    "bounded words": ({"letters": ["0", "1"], "length": 1}, [*AUTOMATA, "cfg:rules=2", "dfa:states=2,length=1", THREE]),
    "words of one letter": ({"letters": ["0"], "length": 3}, [*AUTOMATA, "automaton:a* 0>b; b 0>a", FOUR]),
    "words of long letters": ({"letters": ["up", "0"], "length": 1}, [*AUTOMATA, THREE]),
    "unbounded words": ({"letters": ["0", "1"], "length": None}, [*AUTOMATA, "automaton:a* 0>a 1>b; b 0>b 1>a"]),
    "unbounded words of one letter": ({"letters": ["0"], "length": None}, AUTOMATA),
}
CLASSES = [raw for _, classes in DOMAINS.values() for raw in classes]
LANGUAGES = ["automaton:a* 0>a 1>b; b 0>b 1>a", "automaton:a 0>b; b* 0>a", "automaton:a* 0>a", "automaton:a 0>a 1>a"]
POINTS = ["", "ε", "0", "1", "4", "5", "-1", "a", "00", "0 1", "11", "011", "0000", "0001", "000001", "(2 2)", "(3 1)"]


def class_from_data(raw, domain):
    if isinstance(raw, str):
        return class_from_string(raw, domain)
    return Explicit.of(Matrix.from_tables(domain, map(text_table, raw)))


def honest(kind, raw_domain, classes, rng):
    """The certificate of a question that is drawn at random, or None where it has none of this kind."""
    domain, points = model_domain(read_domain(raw_domain)), names(raw_domain)[:7]
    raw = rng.choice(classes)
    concepts, other = (class_from_data(written, domain) for written in (raw, rng.choice([raw, *classes])))
    sample = {name: rng.randint(0, 1) for name in rng.sample(points, rng.randint(0, min(3, len(points))))}
    if domain.size is None and rng.random() < 0.4:
        sample = rng.choice(LANGUAGES)
    basis = None if "n" in raw_domain and rng.random() < 0.7 else other
    distribution = rng.choice([None, {name: rng.randint(1, 2) for name in points}])
    ask, options = {
        "consistent": (verifier.consistent, {"sample": sample}),
        "smallest": (verifier.consistent, {"sample": sample, "smallest": True}),
        "fingerprint": (verifier.fingerprint, {"sample": sample, "hypotheses": other}),
        "worst-subclass": (verifier.fingerprint, {"worst_subclass": True, "hypotheses": other}),
        "queries": (verifier.queries, {"hypotheses": other, "membership": rng.random() < 0.5}),
        "run": (verifier.learn, {}),
        "margin": (verifier.margin, {"basis": basis}),
        "weight": (verifier.weight, {"basis": basis}),
        "csq-dim": (verifier.csq_dim, {"distribution": distribution, "boolean": rng.random() < 0.5, "effort": 0}),
        "tradeoff": (verifier.tradeoff, {"effort": 0}),
    }[kind]
    if kind == "run":
        if not len(listing := concepts.listing()):
            return None
        target = listing.representation(rng.randrange(len(listing)))
        # The brute force reads tables and automata, and not every notation.
        options["target"] = target if domain.size is None else Table(domain, target.table(domain))
    try:
        answer = ask(concepts, **options)
    except verifier.BadInput:
        return None
    if answer.proof() is None or (certificate := stored(answer))["kind"] != kind:
        return None
    # As the pool writes it, a class leaves its length or its n to the domain, and so follows a forged one.
    question = dict(certificate["question"])
    for key in question.keys() & {"class", "hypotheses", "basis", "target"}:
        if question[key] == certificate["question"]["class"] and not str(raw).startswith("table:"):
            question[key] = raw
    return certificate | {"question": question}


@cache
def originals(kind, name):
    """Honest certificates. Where the domain has none of this kind, those of a neighbour are moved onto it."""
    domain, classes = DOMAINS[name]
    rng = random.Random(f"{kind} {name}")
    drawn = (honest(kind, domain, classes, rng) for _ in range(20))
    if found := list(islice(filter(None, drawn), 4)):
        return found
    neighbour = "bounded words" if "letters" in domain else "plain points"
    return [altered(certificate, ("question", "domain"), domain) for certificate in originals(kind, neighbour)]


def with_another_domain(certificate, rng):
    return altered(certificate, ("question", "domain"), rng.choice(list(DOMAINS.values()))[0])


def with_another_class(certificate, rng):
    """As the class, the hypotheses, the basis or the target. Most often it is on a domain of the same size."""
    question = certificate["question"]
    key = rng.choice([key for key in ("class", "hypotheses", "basis", "target") if key in question])
    size = len(names(question["domain"]))
    alike = [raw for domain, classes in DOMAINS.values() if len(names(domain)) == size for raw in classes]
    return altered(certificate, ("question", key), rng.choice(rng.choice([alike, alike, CLASSES])))


def with_a_language(certificate, rng):
    return altered(certificate, ("question", "language"), rng.choice(LANGUAGES))


def with_other_points(certificate, rng):
    """In a sample, a distribution, a leaf or the counterexamples."""
    keys = ("sample", "distribution", "points", "counterexamples")
    found = [path for path in paths(certificate) if path[-1] in keys and "domain" not in path and at(certificate, path)]
    if not found:
        return with_another_class(certificate, rng)
    part = at(certificate, path := rng.choice(found))
    pool = rng.choice([POINTS, names(certificate["question"]["domain"]) or POINTS])
    renamed = [rng.choice(pool) if rng.random() < 0.7 else name for name in part]
    return altered(certificate, path, dict(zip(renamed, part.values(), strict=True)) if type(part) is dict else renamed)


def with_another_flag(certificate, rng):
    """A label of the sample, `membership` or `boolean`."""
    question = certificate["question"]
    flags = [("question", *path) for path in paths(question) if "domain" not in path and at(question, path) in (0, 1)]
    if not flags:
        return with_another_class(certificate, rng)
    return altered(certificate, path := rng.choice(flags), 1 - at(certificate, path))


def with_less_evidence(certificate, rng):
    """One side alone is easier to forge."""
    keys = list(certificate["evidence"])
    return altered(certificate, ("evidence", rng.choice(keys)), GONE) if keys else certificate


FORGERIES = [with_another_domain, *[with_another_class, with_other_points] * 2, with_another_flag, with_less_evidence]


@pytest.mark.parametrize("rounds", [10, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", DOMAINS)
@pytest.mark.parametrize("kind", FORMAT_1_KINDS)
def test_whatever_is_accepted_is_true(kind, name, rounds, tmp_path):
    if name != "no points" and (kind in ON_ANY_LENGTH or "unbounded" not in name):
        assert any(rechecked(certificate, tmp_path).accepted for certificate in originals(kind, name))
    rng = random.Random(f"{kind} {name} {rounds}")
    forgeries = FORGERIES + [with_a_language] * (kind in ("consistent", "smallest") and "words" in name)
    donors = parts_by_key(originals(kind, name))
    for _ in range(rounds):
        certificate = rng.choice(originals(kind, name))
        for forgery in rng.choices(forgeries, k=rng.choice([0, 1, 1, 2, 3])):
            certificate = forgery(certificate, rng)
        if rng.random() < 0.3:
            certificate = randomly_altered(certificate, donors, rng)
        claims = accepted_claims(certificate, rng)
        assert claims is None or are_true(kind, certificate["question"], claims), (certificate, claims)


@pytest.mark.parametrize("name", DOMAINS)
def test_the_brute_force_reads_each_class_as_the_checker_does(name):
    raw_domain, classes = DOMAINS[name]
    domain, points = model_domain(read_domain(raw_domain)), range(len(names(raw_domain)))
    for raw in classes:
        listing = class_from_data(raw, domain).listing()
        listed = {tuple(map(listing.representation(row).label, points)) for row in range(len(listing))}
        assert listed == set(sizes(raw, raw_domain))


ODD_ONES = {"transitions": [[0, 1], [1, 0]], "accepting": [0, 1]}


@pytest.mark.parametrize("length", [3, 5, 9])
@pytest.mark.parametrize("kind", ["margin", "weight"])
def test_words_past_the_table_of_a_basis_prove_nothing(kind, length, tmp_path):
    """The concept is in the basis, so both values are 1. Read as padding, the two words would have equal columns."""
    words = ["1" * length + last for last in "01"]
    leaf = {"points": dict.fromkeys(words, "3"), "branches": []}
    value, evidence = {
        "margin": ("0", {"upper": {"concept": ODD_ONES, "distribution": dict.fromkeys(words, "1/2")}}),
        "weight": ("inf", {"lower": {"concept": ODD_ONES, "voters": [], "tree": [leaf]}}),
    }[kind]
    question = {"domain": DOMAINS["unbounded words"][0], "class": "dfa:states=2", "basis": "dfa:states=2"}
    certificate = {"format": 1, "kind": kind, "question": question, "value": value, "evidence": evidence}
    answer = rechecked(certificate, tmp_path)
    assert answer.no
    assert "finitely many words" in answer.summary
    assert "longer than" in rechecked(altered(certificate, ("question", "domain", "length"), 2), tmp_path).summary


@pytest.mark.parametrize("more", [{"points": ["a"]}, {"length": 1}, {"letters": ["0"], "length": 3}, {"note": ""}])
def test_a_domain_has_one_reading(more, tmp_path):
    certificate = altered(read_stored("queries"), ("question", "domain"), {"n": 2} | more)
    assert "a domain has n, or" in rechecked(certificate, tmp_path).summary
