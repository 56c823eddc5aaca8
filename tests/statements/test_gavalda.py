"""Each check passes the real construction, and refutes one that is broken in the part it speaks of."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from tests.brute.learning import best_share
from tests.statements.trying import failure, named, outcome, written
from verifier.equivalence import figure_one, paper
from verifier.equivalence.figure_one import Halt
from verifier.model.errors import BadInput
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles.engine import Enumerating
from verifier.oracles.solving import Solving
from verifier.statements.catalogue import select
from verifier.statements.gavalda.support.machine import FIGURE_ONE, LearnerParts, visits
from verifier.statements.gavalda.support.query_bound import query_bound
from verifier.statements.gavalda.support.setting import settings

OWN = ("theorem-2", "i1", "i2", "p1", "p2", "p3", "wrapper", "corollary-3", "iterations")
IDS = [f"gavalda/{name}" for name in OWN]
ON_SUBCLASSES = ["gavalda/definition-6", "gavalda/theorem-1", "gavalda/approximate-counting"]


def flips_the_label(ask, sample, point):
    return Sample({**sample, point: ask.hypothesis.label(point)}), None


def forgets(ask, sample, point):
    return figure_one.absorb(ask, NO_SAMPLE, point)


def gives_up(ask, sample, point):
    return figure_one.absorb(ask, sample, point)[0], Halt.NO_CONCEPT


def finds_cons_empty(oracles, sample, threshold):
    return Halt.NO_CONCEPT if sample else figure_one.decide(oracles, sample, threshold)


def outputs_unasked(oracles, teacher, sample, threshold):
    ask = figure_one.decide(oracles, sample, threshold)
    yield from ()
    return figure_one.Outcome(Halt.LEARNED, sample, ask.hypothesis)


def outputs_nothing(*arguments):
    return replace((yield from figure_one.run(*arguments)), representation=None)


class DropsAConcept(Enumerating):
    def tally(self, sample):
        tally = super().tally(sample)
        return replace(tally, total=tally.total - (tally.total > 2))


class AsksAnyHypothesis(Enumerating):
    def improve(self, tally, sample, enough=None):
        listing = self.listing(sample)
        choices = (tally.judge(listing.representation(row)) for row in range(len(listing)))
        worst = min((choice for choice in choices if choice.share), key=lambda choice: choice.share)
        yield replace(worst, share=Fraction(1))


class AsksTheLargest(Enumerating):
    def smallest(self, sample):
        return [language for language in self.concepts.members if language.fits(sample)][-1]


# Theorem 4 holds on the same instances in test_gavalda_majority.py.
@pytest.mark.slow  # CI also runs them all, from the wheel
@pytest.mark.parametrize(
    "name", [statement.id for statement in select(["gavalda"]) if statement.id != "gavalda/theorem-4"]
)
def test_the_real_construction_holds(name):
    result = outcome(name)
    assert (result.verdict, result.witness) == ("holds", None)
    assert result.cases > 100


@pytest.mark.parametrize(
    ("name", "broken", "expected"),
    [
        ("i1", {"absorb": flips_the_label}, "sample contradicts the target"),
        ("i1", {"decide": finds_cons_empty}, "finds Cons empty"),
        ("i1", {"engine": DropsAConcept}, "not the concepts that fit"),
        ("i2", {"engine": AsksAnyHypothesis}, "a step keeps"),
        ("i2", {"threshold": lambda q: Fraction(1, 1000)}, "a step keeps"),
        ("i2", {"absorb": paper.absorb_as_printed}, "a step keeps 2 of 2"),
        ("p1", {"run": outputs_unasked}, "the learner outputs"),
        ("p2", {"absorb": gives_up}, "gives up"),
        ("p2", {"decide": finds_cons_empty}, "gives up"),
        ("p2", {"run": outputs_nothing}, "nothing after a YES"),
        ("p2", {"absorb": forgets}, "for ever"),
        ("p3", {"absorb": forgets}, "for ever"),
        ("p3", {"absorb": paper.absorb_as_printed}, "for ever"),
        ("theorem-2", {"engine": AsksAnyHypothesis}, "allows only"),
        ("theorem-2", {"absorb": gives_up}, "halts without the target"),
    ],
)
def test_a_broken_figure_one_is_refuted(name, broken, expected):
    assert expected in failure(f"gavalda/{name}", construction=LearnerParts(**broken))


def test_a_learner_with_too_many_rounds_is_refuted(tmp_path):
    singletons = [f"{1 << point:08b}" for point in range(8)]
    instances = written(tmp_path, f'rows = {singletons}\nhypotheses = "rows:{",".join(singletons)},00000000"')
    assert outcome("gavalda/iterations", instances).verdict == "holds"
    broken = LearnerParts(engine=AsksAnyHypothesis)
    assert "more than i(n) = 3 times" in failure("gavalda/iterations", instances, construction=broken)


def test_p2_needs_the_smallest_concept_in_line_7(tmp_path):
    instances = written(tmp_path, 'languages = { "" = [], "0" = ["000"] }\nn = 1')
    assert outcome("gavalda/p2", instances).verdict == "holds"
    assert "gives up" in failure("gavalda/p2", instances, construction=LearnerParts(engine=AsksTheLargest))


@pytest.mark.parametrize(
    ("bound", "expected"),
    [
        (lambda concepts, share: 2, "allows only 2 queries"),
        (lambda concepts, share: 100, "exceeds 1 + ln|C| / φ"),
        (lambda concepts, share: 5, "exceeds 1 + ⌊"),
    ],
)
def test_a_wrong_bound_is_refuted(tmp_path, bound, expected):
    instances = written(tmp_path, 'class = "all:points=3"')
    assert query_bound(8, Fraction(1, 2)) == 4  # the bound with logarithms is met exactly
    assert outcome("gavalda/theorem-2", instances).verdict == "holds"
    assert expected in failure("gavalda/theorem-2", instances, bound=bound)


class IgnoresTheSample(Solving):
    def consistent(self, sample):
        return super().consistent(sample) or super().consistent(NO_SAMPLE)


class NeverSplits(Solving):
    def split(self, sample):
        return None


class WrongConcept(Solving):
    def smallest(self, sample):
        return super().smallest(NO_SAMPLE)


class FirstTry(Solving):
    def improve(self, tally, sample, enough=None):
        return super().improve(tally, sample, Fraction(0))


class NoTry(Solving):
    def improve(self, tally, sample, enough=None):
        return iter([])


@pytest.mark.parametrize(
    ("engine", "expected"),
    [
        (IgnoresTheSample, "line 4"),
        (NeverSplits, "line 6"),
        (WrongConcept, "line 7"),
        (FirstTry, "line 15"),
        (NoTry, "line 15 finds nothing"),
    ],
)
def test_a_broken_solver_is_refuted(engine, expected):
    assert expected in failure("gavalda/corollary-3", engine=engine)


def test_line_7_must_find_the_least_size():
    assert "least size" in failure("gavalda/corollary-3", named("languages that part late"), engine=AsksTheLargest)


@pytest.mark.parametrize("name", ["p2", "p3", "wrapper"])
def test_as_printed_the_learner_loops(name):
    witness = outcome(f"gavalda/{name}", as_printed=True).witness
    assert (witness["kind"], witness["n"], witness["q"], str(witness["target"])) == ("gap", 1, 3, "Φ(0) = {}")
    assert [(str(row["query"]), row["reply"]) for row in witness["run"]] == [("Φ(ε) = {0, 00}", "00")] * 2
    assert witness["cycle_rounds"] == [2]


def test_as_printed_an_echo_breaks_i2():
    witness = outcome("gavalda/i2", as_printed=True).witness
    assert (witness["kind"], witness["n"], witness["q"]) == ("gap", 6, 7)
    assert [row["reply"] == row["query"].to_data() for row in witness["run"]] == [True]
    assert "127 concepts" in witness["failure"]


def test_as_printed_is_refuted_only_where_the_gap_shows(tmp_path):
    instances = written(tmp_path, 'languages = { "" = [], "0" = ["0"], "1" = ["1"] }')
    assert {outcome(name, instances, as_printed=True).verdict for name in IDS} == {"holds"}


def reachable(concepts, hypotheses, share, sample=frozenset()):
    left = [c for c in concepts if all(c[x] == label for x, label in sample)]
    found = {sample}
    for h in hypotheses if len(left) > 1 else ():
        if best_share(left, [h]) >= share:
            for step in {(x, c[x]) for c in left for x in range(len(h)) if c[x] != h[x]}:
                found |= reachable(concepts, hypotheses, share, sample | {step})
    return found


def compare_with_brute_force(folder, concepts, hypotheses):
    points = len(concepts[0])
    instances = written(folder, f'rows = {list(concepts)}\nhypotheses = "rows:{",".join(hypotheses)}"')
    patterns = product("01*", repeat=points)
    subclasses = ([c for c in concepts if all(p in (b, "*") for p, b in zip(s, c, strict=True))] for s in patterns)
    phi = min((best_share(subclass, hypotheses) for subclass in subclasses if len(subclass) > 1), default=1)
    assert settings(instances[0])[0].phi == phi
    samples = (visit.state.sample for _, visit in visits(instances[0], FIGURE_ONE))
    walked = {frozenset((x, "01"[label]) for x, label in sample.items()) for sample in samples}
    assert walked == reachable(concepts, hypotheses, phi)
    for statement in select(IDS + ON_SUBCLASSES if len(concepts) > 1 else IDS):
        assert not statement.covers(instances[0]) or outcome(statement.id, instances).verdict == "holds"


@pytest.mark.parametrize("points", [1, 2, pytest.param(3, marks=pytest.mark.slow)])
def test_every_class_on_few_points(tmp_path, points):
    rows = ["".join(row) for row in product("01", repeat=points)]
    for size in range(1, len(rows) + 1):
        for concepts in combinations(rows, size):
            compare_with_brute_force(tmp_path, concepts, concepts)


some_rows = st.sets(st.text("01", min_size=4, max_size=4), min_size=1, max_size=6)


@hypothesis_settings(max_examples=20)
@given(some_rows, some_rows)
def test_random_classes_with_more_hypotheses(tmp_path, concepts, more):
    compare_with_brute_force(tmp_path, sorted(concepts), sorted(concepts | more))


@hypothesis_settings(max_examples=20)
@given(
    st.dictionaries(st.text("01", max_size=3), st.lists(st.text("01", max_size=3), max_size=3), min_size=1, max_size=5)
)
def test_random_tables_of_languages(tmp_path, table):
    instances = written(tmp_path, "[languages]\n" + "".join(f'"{name}" = {words}\n' for name, words in table.items()))
    assert [name for name in IDS if outcome(name, instances).verdict != "holds"] == []
    assert "refuted" not in [outcome(name, instances).verdict for name in ON_SUBCLASSES]


def test_when_n_is_large_enough(tmp_path):
    (instance,) = written(tmp_path, 'n = 1\nlanguages = { "" = ["00"], "0" = [], "1" = ["1"], "00" = ["0"] }')
    assert settings(instance)[0].large_enough == 0b0101


@pytest.mark.parametrize("name", IDS)
def test_a_failed_premise_is_not_a_refutation(tmp_path, name):
    with pytest.raises(BadInput, match="hypotheses must include the class"):
        outcome(name, written(tmp_path, 'class = "conjunction:n=2"\nhypotheses = "parity"'))


def test_too_small_a_q_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"own\.toml: gavalda/p2: key 'q': 1/16 is too small"):
        outcome("gavalda/p2", written(tmp_path, 'class = "conjunction:n=2"\nq = "1/16"'))
