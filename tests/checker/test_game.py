import random
from fractions import Fraction

import pytest

import verifier
from tests.brute import games as brute
from tests.checker.altering import altered, check, issued, paths
from verifier.model.errors import Rejected

LEARNER, ADVERSARY = ("evidence", "learner", "nodes", 0), ("evidence", "adversary", "nodes", 0)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("value",), "6", "at most 7"),
        (("value",), "8", "at least 7"),
        (("value",), "inf", "at least 7"),
        (("question", "hypotheses"), "conjunction", "at most inf"),
        (("question", "membership"), 1, "membership query gets no reply"),
        ((*LEARNER, "hypothesis"), "01101001", "not allowed"),
        ((*LEARNER, "replies"), [], "too much to do"),
        ((*LEARNER, "sample"), [1], "empty sample"),
        ((*LEARNER, "replies", 0, 1), 0, "too much to do"),
        ((*LEARNER, "replies", 1, 2), 1, "misses a concept"),
        (LEARNER, {"sample": [], "queries": 7, "replies": []}, "may take too long"),
        (LEARNER, {"sample": [], "queries": 7, "membership": 1, "replies": []}, "not allowed"),
        (LEARNER[:-1], [], "no strategy"),
        (("evidence", "learner", "symmetries", 0), [2, 1, 3, 4, 5, 6, 7, 8], "does not keep"),
        (("evidence", "learner", "symmetries", 0), [1] * 8, "each point once"),
        ((*ADVERSARY, "replies"), [], "gets no counterexample"),
        ((*ADVERSARY, "replies"), [[1], [-1]], "too much away"),
        ((*ADVERSARY, "replies"), [[1, 0], [-1, 0]], "rules out"),
        ((*ADVERSARY, "replies"), [[9]], "no point 9"),
        ((*ADVERSARY, "by"), "counting", "too soon"),
        ((*ADVERSARY, "by"), "trust", "expected 'counting'"),
    ],
)
def test_a_corrupted_game_is_rejected(path, value, message):
    with pytest.raises(Rejected, match=message):
        check(altered(issued(verifier.queries, "threshold:n=3"), path, value))


@pytest.mark.parametrize("membership", [False, True])
def test_strategies_prove_nothing_false_about_another_game(membership):
    outcomes = set()
    for seed in range(40):
        concepts, hypotheses = brute.random_pair(seed, 4, 12)
        certificate = issued(verifier.queries, concepts, hypotheses=hypotheses, membership=membership)
        for other in random.Random(seed).sample(brute.functions(4), 6):
            for pair in ({*concepts} ^ {other}, {*hypotheses, other}), (concepts, {*hypotheses} ^ {other}):
                tables = [["".join(map(str, row)) for row in sorted(rows)] for rows in pair]
                certificate["question"] |= {"class": tables[0], "hypotheses": tables[1]}
                try:
                    proved = check(certificate)
                except Rejected:
                    outcomes.add("rejected")
                else:
                    outcomes.add("accepted")
                    assert proved.lower == brute.queries(*pair, 4, membership)
    assert outcomes == {"accepted", "rejected"}


@pytest.mark.parametrize(
    ("ask", "options", "truth"),
    [(verifier.queries, {}, 5), (verifier.fingerprint, {"worst_subclass": True}, Fraction(1, 4))],
)
def test_nonsense_in_the_evidence_never_crashes_or_proves_less(ask, options, truth):
    certificate, rng, rejected = issued(ask, "conjunction:n=3", **options), random.Random(0), 0
    for path in paths(certificate["evidence"], ("evidence",)):
        try:
            proved = check(altered(certificate, path, rng.choice([None, "x", -1, 0, 99, 1.5, True, [], {}, [[]]])))
        except Rejected:
            rejected += 1
        else:
            assert proved.lower <= truth <= proved.upper
    assert rejected


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("value",), "1/5", "at most 1/4"),
        (("value",), "1/3", "at least 1/8"),
        (("evidence", "subclass"), ["11111111"] * 2, "two concepts"),
        (("evidence", "subclass", 0), "01101001", "not part of the class"),
        (("evidence", "fingerprints"), [1], "has no fingerprint"),
        (("question", "sample"), {"000": 0}, "does not fit"),
        (("question", "hypotheses"), ["11111111"], "smaller share"),
    ],
)
def test_a_corrupted_subclass_is_rejected(path, value, message):
    with pytest.raises(Rejected, match=message):
        check(altered(issued(verifier.fingerprint, "conjunction:n=3", worst_subclass=True), path, value))
