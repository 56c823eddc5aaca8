import json
from fractions import Fraction
from itertools import permutations

import pydot
import pytest

import verifier
from tests.brute.parameters import DEFINITIONS
from tests.brute.searches import every_class
from tests.checker.altering import altered
from tests.helpers import run, run_json
from verifier import BadInput, relations
from verifier.certificates.checking import check
from verifier.conjectures import hunt
from verifier.conjectures.relations import gaps
from verifier.model.errors import Rejected
from verifier.questions.settling import watching


def gap_on(rows, left, right):
    return DEFINITIONS[left](rows, len(rows[0])) - DEFINITIONS[right](rows, len(rows[0]))


def by_pair(answer):
    return {(row["left"], row["right"]): row for row in answer.relations}


@pytest.mark.parametrize("swept", [5, 3, 2])
def test_gaps_and_smallest_classes_agree_with_brute_force(swept, monkeypatch):
    monkeypatch.setattr(gaps, "MOST_POINTS", swept)
    monkeypatch.setattr(hunt, "MOST_POINTS", swept)
    names = ["teaching", "vc", "dual_vc", "graph_density"] if swept > 2 else ["size", "teaching", "vc"]
    found = by_pair(relations(names, 3, jobs=1))
    assert list(found) == list(permutations(names, 2))
    for pair, row in found.items():
        best = max((gap_on(rows, *pair), -len(rows[0]), -len(rows)) for rows in every_class(3))
        example = [tuple(map(int, each)) for each in row["example"]]
        assert (gap_on(example, *pair), -len(example[0]), -len(example)) == best
        assert (row["gap"], row["smallest"]) == (best[0], True)


def test_the_diagram_merges_equals_and_leaves_out_what_follows(tmp_path):
    answer = relations("vc,hollow_star,strong_consistency,littlestone,eq", 3, dot=tmp_path / "o.dot", jobs=1)
    assert answer.equal == (("hollow_star", "strong_consistency"),)
    assert set(answer.order) == {("vc", "littlestone"), ("littlestone", "eq"), ("hollow_star", "eq")}
    (graph,) = pydot.graph_from_dot_file(tmp_path / "o.dot")
    assert len(graph.get_edges()) == 3
    assert "hollow_star\n= strong_consistency" in [text.get_text() for text in verifier.plot(answer).axes[0].texts]


def test_every_answer_on_the_way_has_true_bounds():
    seen = []
    with watching(lambda latest, final: seen.append(latest())):
        final = by_pair(relations("vc,star,fingerprint", 3, jobs=1))
    for pair, row in (item for answer in seen for item in by_pair(answer).items()):
        assert row["lower"] is None or row["lower"] <= final[pair]["gap"]
        assert final[pair]["gap"] <= row["upper"]
    assert (seen[0].status, seen[-1].status) == ("bounds", "exact")
    assert final["vc", "fingerprint"]["gap"] == Fraction(5, 2)


def test_the_command():
    code, data = run_json("relations", "--among", "vc,littlestone", "--points", 3)
    assert (code, [row["gap"] for row in data["relations"]]) == (0, ["0", "1"])
    code, data = run_json("relations", "--among", "vc,rtd", "--points", 3, "--time-limit", 0)
    assert (code, data["relations"][0]["gap"], data["relations"][0]["upper"]) == (3, None, "3")
    assert r"\toprule" in run("relations", "--among", "vc,rtd", "--points", 2, "--latex").output


def test_the_certificate_has_every_gap(tmp_path):
    answer = relations("vc,teaching,graph_density", 2, certificate=tmp_path / "c.json", jobs=1)
    stored = json.loads((tmp_path / "c.json").read_text())
    assert check(stored).claims == {" - ".join(pair): (row["gap"],) * 2 for pair, row in by_pair(answer).items()}
    with pytest.raises(Rejected, match="says nothing of"):
        check(altered(stored, ["question", "among"], ["vc", "teaching"]))


@pytest.mark.parametrize(
    ("among", "message"),
    [("vc,vc", "two different"), ("vc,rdt", "did you mean"), ("vc,rtd)", "neither a parameter"), ("vc,margin", "cube")],
)
def test_bad_input(among, message):
    with pytest.raises(BadInput, match=message):
        relations(among, 2)


@pytest.mark.slow
def test_warmuths_class_separates_on_five_points_and_nothing_on_six_does_better():
    row = by_pair(relations("vc,rtd", 6))["rtd", "vc"]
    assert (row["gap"], len(row["example"]), row["smallest"]) == (1, 10, True)


def test_the_inequalities_settle_a_gap_on_any_number_of_points():
    seen = []

    def stop_once_ordered(latest, final):
        seen.append(latest())
        if seen[-1].order:
            raise KeyboardInterrupt

    with watching(stop_once_ordered), pytest.raises(verifier.Interrupted):
        relations("rtd,nctd", 30, jobs=1)
    assert (seen[-1].order, by_pair(seen[-1])["nctd", "rtd"]["gap"]) == ((("nctd", "rtd"),), 0)
