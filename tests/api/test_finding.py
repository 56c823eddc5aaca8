from fractions import Fraction

import pytest

from tests.api.test_refuting import interrupted_after
from tests.brute import conjectures as brute
from tests.brute.parameters import DEFINITIONS, classes_up_to_symmetry
from tests.helpers import run, run_json
from verifier import BadInput, find, recheck, refute
from verifier.conjectures import hunt, judges
from verifier.conjectures.rows import listed
from verifier.conjectures.solving import constructions, exclusion, rounds
from verifier.questions.settling import watching

slow = pytest.mark.slow


def concepts(answer):
    return [tuple(map(int, row)) for row in answer.example]


def values(name, condition):
    every = ((rows, points) for points in (1, 2, 3) for rows in classes_up_to_symmetry(points))
    return [name(lambda each: DEFINITIONS[each](*pair)) for pair in every if condition(brute.vc(pair[0]))]  # noqa: B023


def test_found_is_true_false_or_none():
    yes, no, open_ = (
        find(text, 3, time_limit=limit) for text, limit in [("vc == 2", 9e9), ("vc == 4", 9e9), ("vc > 1", 0)]
    )
    assert (yes.found, yes.smallest, yes.example, dict(yes.values)) == (True, True, ("00", "01", "10", "11"), {"vc": 2})
    assert (no.found, no.no, no.settled, no.status) == (False, True, 3, "exact")
    assert (open_.found, open_.no, open_.status) == (None, False, "bounds")


@pytest.mark.parametrize(
    ("arguments", "code", "found"),
    [(["vc == 2"], 0, True), (["vc == 4"], 1, False), (["size == 7", "--group", "(1 -1)"], 3, None)],
)
def test_exit_codes(arguments, code, found):
    got, data = run_json("find", *arguments, "--points", 3)
    assert (got, data["found"]) == (code, found)
    assert run("find", *arguments, "--points", 3, "--latex").exit_code == code


def test_a_class_where_the_condition_is_undefined_is_no_example():
    assert find("1/vc > 1 or vc == 0", 2).found is False


@pytest.mark.parametrize("swept", [5, 0])
@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("size", lambda value: value("size")),
        ("eq - 2*teaching", lambda value: value("eq") - 2 * value("teaching")),
        ("star / (rtd + 1)", lambda value: Fraction(value("star"), value("rtd") + 1)),
    ],
)
def test_extremes_agree_with_brute_force(text, plain, swept, monkeypatch):
    monkeypatch.setattr(hunt, "MOST_POINTS", swept)
    reached = values(plain, lambda vc: vc == 1)
    for aim, best in [("maximize", max(reached)), ("minimize", min(reached))]:
        answer = find("vc == 1", 3, jobs=1, **{aim: text})
        rows = concepts(answer)
        assert answer.value == best == plain(lambda name: DEFINITIONS[name](rows, len(rows[0])))  # noqa: B023
        assert (brute.vc(rows), answer.settled) == (1, 3)


def test_a_callable_has_an_extreme_too():
    assert find(lambda c: c.vc == 1, 3, maximize="size", jobs=1).value == 4
    assert find(lambda c: not any(map(any, c)) and c.points > 1, 3, jobs=1).example == ("00",)


def test_every_answer_on_the_way_has_true_bounds():
    seen = []
    with watching(lambda latest, final: seen.append(latest())):
        find("vc == 1", 4, maximize="size", jobs=1)
    bounded = [answer for answer in seen if answer.bounds]
    assert all(answer.lower <= 5 <= answer.upper for answer in bounded)
    assert (bounded[0].status, bounded[-1].value, any(answer.no for answer in seen)) == ("bounds", 5, False)


def test_a_group_gives_its_own_classes_and_never_a_no():
    answer = find("rtd > vc", 5, group="cyclic")
    assert (len(answer.example), answer.symmetries, answer.smallest) == (10, 20, False)
    assert {row[1:] + row[0] for row in answer.example} == set(answer.example)
    assert find("rtd > vc", 5, group=answer.generators).found
    none = find("size == 3", 2, group="(1 -1)")
    assert (none.found, none.settled, "says nothing about other classes" in none.summary) == (None, 0, True)
    assert refute("size != 3", 2, group="(1 -1)").verdict == "unknown"
    most = find("vc == 1", 4, group="(1 -1)", maximize="size")
    assert (most.status, most.lower) == ("bounds", 2)


def test_the_zoo_is_tried_only_if_asked_and_within_the_points():
    assert find("rtd > vc", 4, zoo=True).found is False
    assert find("rtd > vc", 5, zoo=True, first=True).found_by.startswith("zoo:")


def test_an_extreme_resumes(tmp_path):
    options = {"maximize": "size", "jobs": 1, "resume": tmp_path / "c"}
    for answers in (8, 4, 4):
        assert interrupted_after(answers, "vc == 1", 4, ask=find, **options).stopped == "interrupted"
    assert [find("vc == 1", 4, **options).value for _ in range(2)] == [5, 5]
    with pytest.raises(BadInput, match="another claim"):
        find("vc == 1", 4, minimize="size", resume=tmp_path / "c")


@slow
def test_cubes_are_kept_in_the_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(rounds, "PER_UNIT", {"constructions": 0, "groups": 0, "walks": 0})
    monkeypatch.setattr(exclusion, "GLANCE", 1000)
    monkeypatch.setattr(exclusion, "WORK_PER_CUBE", 700)
    monkeypatch.setattr(exclusion, "WORK_PER_PROBE", 1)
    monkeypatch.setattr(hunt, "MOST_POINTS", 2)
    question, path, had_cubes = ("vc != 2 or rtd < 4", 6), tmp_path / "c", False
    for _ in range(100):
        answer = interrupted_after(2, *question, jobs=1, effort=60, resume=path)
        had_cubes |= '"cubes": ["1' in path.read_text() or '"cubes": ["0' in path.read_text()
        if answer.verdict != "unknown":
            break
    assert (answer.verdict, had_cubes) == ("holds", True)


def test_products_add_the_dimensions():
    one, other = ("00", "01", "10"), ("0", "1")
    assert brute.vc([tuple(map(int, row)) for row in constructions.product(one, other)]) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"condition": "vc"}, "'vc' is neither true nor false"),
        ({"maximize": "vc", "minimize": "vc"}, "not both"),
        ({"maximize": "vcc"}, "did you mean 'vc'"),
        ({"maximize": "vc) + (1"}, "cannot read"),
        ({"maximize": "log2(size)"}, "irrational"),
        ({"group": "1 2"}, "cannot read the group"),
        ({"group": "(1 9)"}, "from 1 to 2"),
        ({"group": "(1 2)(1 -1)"}, "two places"),
        ({"group": "cyclic", "points": 17}, "at most 16"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(BadInput, match=message):
        find(**{"condition": "vc >= 0", "points": 2} | options)


@slow
def test_the_records_are_found_without_the_zoo():
    assert dict(find("vc <= 3 and rtd >= 5", 12).values) == {"vc": 3, "rtd": 5}
    assert dict(refute("rtd <= vc + 1", 10).values) == {"vc": 4, "rtd": 6}


@slow
def test_exclusion_past_the_sweep():
    assert find("vc == 2", 7, maximize="rtd").value == 3
    assert refute("rtd <= littlestone", 7, inequalities=False).verdict == "holds"
    assert refute("nctd <= vc", 6).verdict == "holds"


def test_a_claim_that_is_restricted_to_a_condition_searches_only_those_classes(monkeypatch):
    searched = []
    monkeypatch.setattr(judges, "listed", lambda rows, **options: searched.append(rows) or listed(rows, **options))
    assert refute("implies(maximum, fingerprint > 0)", 3, inequalities=False, jobs=1).verdict == "holds"
    assert {DEFINITIONS["maximum"]([tuple(map(int, row)) for row in rows], len(rows[0])) for rows in searched} == {1}


def test_intersection_closed_classes_are_easy_to_teach():
    answer = refute("implies(intersection_closed, rtd <= vc)", 5, jobs=1)
    assert (answer.verdict, answer.symmetry, answer.examined[-1]) == ("holds", "permutations", 37_333_247)


def test_the_answer_says_what_was_tried(monkeypatch):
    monkeypatch.setattr(rounds, "PER_UNIT", {"constructions": 2, "groups": 3, "walks": 1})
    monkeypatch.setattr(exclusion, "GLANCE", 1)
    monkeypatch.setattr(hunt, "MOST_POINTS", 2)
    answer = refute("rtd <= 2 * vc", 7, jobs=1)
    assert (answer.verdict, answer.tried["walks"], answer.tried["constructions"]) == ("unknown", 1, 2)
    assert 0 < answer.tried["groups_excluded"] <= answer.tried["groups"] <= 3


@slow
def test_on_five_points_the_solver_spares_the_longer_sweeps():
    assert refute("compression <= vc", 5, jobs=1).verdict == "holds"
    answer = refute("rtd <= dual_vc + 2", 5, jobs=1)
    assert (len(answer.counterexample), answer.smallest, answer.found_by) == (32, True, "solver")


@pytest.mark.parametrize(("option", "extreme", "value"), [("maximize", "largest", 3), ("minimize", "least", 1)])
def test_a_recheck_says_of_what_the_value_is_the_extreme(tmp_path, option, extreme, value):
    find("vc == 1", 3, certificate=tmp_path / "extreme.json", **{option: "teaching"})
    assert recheck(tmp_path / "extreme.json").summary == (
        f"The certificate is accepted: the {extreme} value of teaching over the classes on at most 3 points "
        f"that meet its condition is {value}."
    )
