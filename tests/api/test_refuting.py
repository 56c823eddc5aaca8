import json
import math
import threading
import time
from fractions import Fraction

import pytest

import verifier
from tests.brute import conjectures as brute
from verifier import BadInput, Fault, refute
from verifier.conjectures import hunt, kernels, walks
from verifier.conjectures.judges import TextJudge
from verifier.conjectures.solving import exclusion, rounds
from verifier.formats.zoo import zoo
from verifier.model.bounds import Bound, Ground, Result
from verifier.model.errors import OutOfTime
from verifier.quantities.registering import FunctionOfRows, register_parameter
from verifier.quantities.registry import PARAMETERS, Parameter
from verifier.questions.settling import watching
from verifier.solvers import workers
from verifier.symmetry import class_orbits as orbits


def concepts(answer):
    return [tuple(map(int, row)) for row in answer.counterexample]


@pytest.fixture
def register():
    return register_parameter


@pytest.fixture
def short_sweep(monkeypatch):
    """And short rounds after it."""
    monkeypatch.setattr(hunt, "MOST_POINTS", 2)
    monkeypatch.setattr(hunt, "UNITS", 2)
    monkeypatch.setattr(rounds, "PER_UNIT", {"constructions": 2, "groups": 2, "walks": 16})
    monkeypatch.setattr(exclusion, "GLANCE", 300)
    monkeypatch.setattr(exclusion, "WORK_PER_CUBE", 300)


def test_rtd_first_passes_vc_on_five_points():
    four, five = refute("rtd <= vc", 4), refute("rtd <= vc", 5, jobs=1)
    assert (four.verdict, four.examined, four.counterexample) == ("holds", (2, 5, 21, 401), None)
    assert (five.verdict, five.smallest, dict(five.values)) == ("refuted", True, {"vc": 2, "rtd": 3})
    assert (len(five.counterexample), len(five.counterexample[0]), brute.vc(concepts(five))) == (10, 5, 2)


def test_all_classes_on_five_points():
    answer = refute("nctd <= vc", 5)
    assert (answer.verdict, answer.examined) == ("holds", (2, 5, 21, 401, 1228157))


@pytest.mark.parametrize(
    "claim",
    [
        "nctd <= vc",
        "nctd == rtd",
        "nctd > rtd",
        "fingerprint > 1/4",
        "1/fingerprint <= eq and 1/nctd <= 1",
        "best_share >= 1/3",
        lambda c: c.fingerprint * c.size != 1 or c.size < 4,
        lambda c: c.nctd <= c.vc,
    ],
)
def test_the_inequalities_change_no_answer(claim):
    points = 4 if claim in ("nctd <= vc", "fingerprint > 1/4") else 3
    pruned, plain = (refute(claim, points, jobs=1, inequalities=choice).to_json() for choice in (True, False))
    assert plain["question"].pop("inequalities") == "off"
    assert pruned == plain


@pytest.mark.parametrize("claim", ["nctd <= rtd", "fingerprint <= 1/2", lambda c: c.fingerprint <= Fraction(1, 2)])
def test_an_inequality_spares_a_search_unless_it_is_switched_off(claim, monkeypatch):
    """The two searches are replaced by a wrong one, which only a sweep that runs them can notice."""
    for name in ("nctd", "fingerprint"):
        wrong = {"name": name, "function": lambda matrix: 9 if len(matrix) > 1 else 0}
        monkeypatch.setitem(PARAMETERS, name, Parameter(FunctionOfRows, "full", wrong))
    assert refute(claim, 3, jobs=1).verdict == "holds"
    assert refute(claim, 3, jobs=1, inequalities=False).verdict == "refuted"


@pytest.mark.parametrize("claim", ["margin <= 1", "vc <= weight", lambda c: c.margin <= 1])
def test_a_parameter_of_the_cube_is_refused(claim):
    with pytest.raises(BadInput, match="only on the cube"):
        refute(claim, 2, jobs=1)


def test_the_threshold_degree_is_defined_where_the_points_are_those_of_a_cube():
    assert refute("threshold_degree <= 1", 3, jobs=1).skipped == 255
    answer = refute("threshold_degree <= 1", 4, jobs=1)
    assert (answer.counterexample, answer.symmetry) == (("0110",), "none")
    assert dict(answer.proof().values) == {"refuted": (1, 1)}


def test_a_claim_that_flips_can_change_is_swept_under_permutations():
    answer = refute("dual_vc <= vc", 4, jobs=1)
    assert (answer.counterexample, answer.symmetry, answer.smallest) == (("10",), "permutations", True)


def test_a_claim_about_the_learner_gets_no_symmetry():
    answer = refute("learner >= 1", 2)
    assert (answer.verdict, answer.examined) == ("holds", (3, 15))


def test_billions_of_classes_are_not_begun_unasked():
    with pytest.raises(verifier.TooLarge, match="symmetry=") as refusal:
        refute(lambda c: len(c[0]) >= c.vc, 5, jobs=1)
    assert (refusal.value.answer.swept, refusal.value.answer.examined) == (4, (3, 15, 255, 65535, 41448))


def test_with_no_symmetry_the_walks_come_after_the_small_classes():
    assert refute(lambda c: len(c[0]) < 6, 6, jobs=1).found_by == "random search"


def test_a_checkpoint_is_refused_once_a_file_that_the_claim_reads_has_changed(tmp_path):
    (limit := tmp_path / "limit").write_text("9")
    name, path = str(limit), tmp_path / "c"

    def claim(c):
        with open(name) as file:
            most = int(file.read())
        return None if most < 0 else len(c) <= most

    assert refute(claim, 3, jobs=1, resume=path).verdict == "holds"
    assert refute(claim, 3, jobs=1, resume=path).summary.endswith("3 points. Resumed from a checkpoint.")
    kept = path.read_text()
    for changed in ("7", "-1"):
        limit.write_text(changed)
        with pytest.raises(BadInput, match="another outcome on rows:"):
            refute(claim, 3, jobs=1, resume=path)
    assert path.read_text() == kept


def test_a_resumed_answer_says_what_it_did_not_try_again(tmp_path):
    for _ in range(2):
        answer = refute(lambda c: c.vc >= 0, 4, symmetry="flips", jobs=1, resume=tmp_path / "c")
    assert f"whose word is taken for {4335 - 512:,} classes" in answer.summary


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("vc == littlestone", lambda c: brute.vc(c) == brute.littlestone(c)),
        ("log2(size) <= littlestone + 1/2", lambda c: len(c) ** 2 <= 2 ** (2 * brute.littlestone(c) + 1)),
        ("points < 3 or size < 4 or vc > 1", lambda c: len(next(iter(c))) < 3 or len(c) < 4 or brute.vc(c) > 1),
    ],
)
@pytest.mark.parametrize("symmetry", orbits.GROUPS)
def test_the_counterexample_is_a_smallest(text, plain, symmetry):
    least = next((m, len(c)) for m in (1, 2, 3) for c in brute.classes(m) if not plain(c))
    for claim in (text, plain):
        found = concepts(refute(claim, 3, symmetry=symmetry, jobs=1))
        assert (len(found[0]), len(found), plain(found)) == (*least, False)


def test_a_callable_that_reads_labels_needs_a_smaller_group():
    def has_a_false_label(rows):
        return not all(map(all, rows))

    assert refute(has_a_false_label, 2, symmetry="permutations").counterexample == ("1",)


def test_an_answer_says_when_it_takes_the_symmetry_on_trust():
    def on_trust(claim, **options):
        return "assumes" in refute(claim, 2, **options).summary

    assert on_trust(lambda c: c[0] != (1,), symmetry="full")
    assert not on_trust(lambda c: c[0] != (1,))
    assert on_trust(lambda c: len(c) < 2, symmetry="flips")
    assert not on_trust(lambda c: len(c) < 2, symmetry="none")
    assert not on_trust("size > 0")


def test_a_candidate_has_parameters_and_suits_the_api():
    assert refute(lambda c: c.eq == verifier.queries(c).value and c.nctd <= c.rtd, 3).verdict == "holds"
    assert dict(refute(lambda c: c.vc == c.littlestone, 3).values) == {"vc": 1, "littlestone": 2}


@pytest.mark.parametrize(
    "claim",
    [
        "1/vc <= 1",
        "fingerprint <= 1",
        lambda c: c.fingerprint <= 1,
        lambda c: Fraction(1, c.vc) <= 1,
        lambda c: True if len(c) > 1 else None,
    ],
)
def test_undefined_classes_are_skipped_and_counted(claim):
    answer = refute(claim, 3)
    assert (answer.verdict, answer.skipped, answer.examined) == ("holds", 3, (2, 5, 21))


def test_an_infinite_parameter_is_skipped(register):
    register("wild", lambda matrix: iter([Result.exactly(1 if len(matrix) > 1 else math.inf, Ground.DEFINITION)]))
    answer = refute("wild - wild == 0", 2, symmetry="full")
    assert (answer.verdict, answer.skipped) == ("holds", 2)


def test_a_claim_that_is_never_defined_does_not_hold():
    assert refute(lambda c: None, 2).verdict == "unknown"


def test_bounds_decide_what_they_can(register):
    def rough(matrix):
        yield Result(Bound(len(matrix), Ground.ARGUMENT), Bound(len(matrix) + 1, Ground.ARGUMENT))

    register("rough", rough, invariant=True)
    assert refute("rough >= size", 3).verdict == "holds"
    open_ = refute("rough <= 4", 2)
    assert (open_.verdict, open_.undecided, open_.first_undecided) == ("unknown", 1, ("00", "01", "10", "11"))
    broken = refute("rough <= 4", 3)
    assert (broken.verdict, broken.smallest, broken.values["rough"]) == ("refuted", False, {"lower": 5, "upper": 6})
    assert refute(lambda c: c.rough > 0, 2).undecided == 7


def test_a_registered_parameter_reaches_workers_and_gets_no_symmetry(register):
    register("ones", lambda matrix: int(matrix.labels().sum()))
    assert refute("ones < 3 * size or points < 3", 3, jobs=2).counterexample == ("111",)
    assert refute(lambda c: c.ones < 2 * c.size, 2).counterexample == ("11",)


def test_the_result_depends_on_neither_chunks_nor_workers(monkeypatch):
    claim = "1/vc > 0 and (points < 4 or size < 7 or nctd > 1)"
    expected = refute(claim, 4, jobs=1).to_json()
    assert expected["skipped"] == 4
    monkeypatch.setattr(workers, "SECONDS_PER_CHUNK", 0)
    assert refute(claim, 4, jobs=1).to_json() == refute(claim, 4, jobs=3).to_json() == expected


def test_the_zoo_is_tried_outside_examined():
    answer = refute("rtd <= vc", 4, zoo=True)
    assert (answer.verdict, answer.examined, answer.smallest) == ("refuted", (2, 5, 21, 401), False)
    assert answer.counterexample == zoo()[answer.found_by.removeprefix("zoo:")].rows
    holding = refute("vc <= littlestone", 2, zoo=True)
    assert (holding.verdict, holding.examined, holding.zoo_examined) == ("holds", (2, 5), len(zoo()))


def test_a_smaller_class_beats_the_zoo_unless_the_first_will_do():
    assert refute("size < 2", 2, zoo=True).counterexample == ("0", "1")
    first = refute("size < 2", 2, zoo=True, first=True)
    assert (first.found_by[:4], first.examined) == ("zoo:", ())


def test_a_lost_orbit_is_a_fault(monkeypatch):
    listed = orbits.orbits
    monkeypatch.setattr(orbits, "orbits", lambda *given: list(listed(*given))[1:])
    with pytest.raises(Fault, match="do not add up"):
        refute("vc >= 0", 2)


def test_a_counterexample_is_confirmed_without_the_kernels(monkeypatch):
    monkeypatch.setitem(kernels.KERNELS, "vc", kernels.KERNELS["size"])
    with pytest.raises(Fault, match="tried there again"):
        refute("vc <= littlestone", 2)


def test_an_error_in_a_callable_names_the_class():
    with pytest.raises(IndexError, match="rows:0"):
        refute(lambda c: c[1] == (0,), 2)


def test_what_a_callable_says_after_the_time_limit_is_ignored():
    answer = refute(lambda c: time.sleep(0.1) or False, 2, time_limit=0.05)
    assert (answer.verdict, answer.stopped) == ("unknown", "the time limit was reached")


@pytest.mark.usefixtures("short_sweep")
class TestPastTheSweep:
    def test_a_callable_never_holds(self):
        answer = refute(lambda c: c.size > 0, 5, jobs=1)
        assert (answer.verdict, answer.settled, answer.sampled) == ("unknown", 2, 8 * 16 * 40 + 2)

    def test_an_inequality_needs_no_search(self):
        answer = refute("vc <= littlestone", 20, jobs=1)
        assert (answer.verdict, answer.settled, answer.examined) == ("holds", 20, (2, 5, 21, 401, 1228157))

    def test_classes_that_the_solver_may_have_skipped_are_in_the_headline(self):
        assert (
            refute("vc/(points - 4) != 9", 5).summary == "The claim holds wherever it is defined on at most 5 points."
        )

    def test_the_solver_finds_a_smallest(self):
        claim = "points < 6 or littlestone <= 2"
        answer = refute(claim, 8, jobs=1)
        assert (answer.found_by, answer.settled, len(answer.counterexample)) == ("solver", 5, 8)
        assert (len(answer.counterexample[0]), brute.littlestone(concepts(answer))) == (6, 3)

    def test_what_is_found_is_shrunk(self):
        def claim(c):
            return c.points < 6 or c.littlestone <= 2

        raw, shrunk = refute(claim, 8, first=True, jobs=1), refute(claim, 8, jobs=1)
        assert len(raw.counterexample) > len(shrunk.counterexample) == 8
        assert (len(shrunk.counterexample[0]), shrunk.smallest) == (6, False)

    @pytest.mark.slow
    def test_the_answer_does_not_depend_on_the_workers(self):
        one, two = (refute("size < 3 or fingerprint > 1/4", 4, jobs=jobs) for jobs in (1, 2))
        assert one == two
        assert one.verdict == "refuted"


def test_the_walks_climb():
    tally, judge = walks.Tally(), TextJudge("size != 53")
    for number in range(30):
        if not tally.found:
            walks.walk(judge, range(6, 7), 0, number, tally)
    assert len(tally.found) == 53


def test_a_slow_sweep_leaves_time_for_the_walks():
    answer = refute(lambda c: len(c[0]) < 6, 6, symmetry="none", jobs=1, time_limit=2)
    assert (answer.verdict, answer.counterexample[1:]) == ("refuted", ())


def interrupted_after(answers, *question, ask=refute, **options):
    seen = []

    def watch(answer, final):
        seen.append(answer)
        if len(seen) > answers:
            raise KeyboardInterrupt

    try:
        with watching(watch):
            return ask(*question, **options)
    except verifier.Interrupted as interruption:
        return interruption.answer


@pytest.mark.usefixtures("short_sweep")
@pytest.mark.parametrize(("claim", "points"), [("1/vc <= 1", 2), ("points < 6 or 1/(vc - 1) > 1/3", 6)])
def test_resuming_after_every_step(claim, points, tmp_path, monkeypatch):
    expected = refute(claim, points, jobs=1).to_json()
    monkeypatch.setattr(workers, "SECONDS_PER_CHUNK", 0)
    for _ in range(8):
        assert interrupted_after(1, claim, points, jobs=1, resume=tmp_path / "c").stopped == "interrupted"
    for _ in range(2):
        resumed = refute(claim, points, jobs=1, resume=tmp_path / "c").to_json()
        assert resumed == expected | {"resumed": True, "summary": expected["summary"] + " Resumed from a checkpoint."}


def test_resuming_finishes_a_sweep_that_gave_way_to_the_walks(tmp_path, monkeypatch):
    def out_of_time(*_):
        raise OutOfTime
        yield

    question, path = ("points < 4 or points == 5", 6), tmp_path / "c"
    with monkeypatch.context() as patch:
        patch.setattr(hunt, "sweep", out_of_time)
        assert refute(*question, jobs=1, resume=path, first=True).found_by == "solver"
    assert refute(*question, jobs=1, resume=path, first=True).found_by == "solver"
    resumed = refute(*question, jobs=1, resume=path)
    assert (resumed.counterexample, resumed.smallest, resumed.examined) == (("0000",), True, (2, 5, 21, 1))


def test_a_checkpoint_serves_only_its_own_question(tmp_path):
    path = tmp_path / "c"
    refute("vc <= rtd", 3, resume=path)
    kept = path.read_text()
    assert refute("vc<=rtd", 3, resume=path).verdict == refute("vc <= rtd", 3).verdict
    for claim, points, message in [("rtd <= vc", 3, "another claim"), ("vc <= rtd", 4, "another number of points")]:
        with pytest.raises(BadInput, match=message):
            refute(claim, points, resume=path)
    with pytest.raises(BadInput, match="another choice of inequalities"):
        refute("vc <= rtd", 3, resume=path, inequalities=False)
    assert path.read_text() == kept
    for text, message in [
        (kept.replace('"skipped": 0', '"skipped": 1'), "damaged"),
        (json.dumps(json.loads(kept) | {"format": 3}), "format 3"),
        (kept[:50], "not a checkpoint"),
    ]:
        path.write_text(text)
        with pytest.raises(BadInput, match=message):
            refute("vc <= rtd", 3, resume=path)
        assert path.read_text() == text


def test_a_checkpoint_tells_callables_apart(tmp_path):
    def at_most(bound):
        return lambda c: len(c) <= bound

    for _ in range(2):
        assert refute(at_most(4), 2, resume=tmp_path / "c").verdict == "holds"
    with pytest.raises(BadInput, match="another claim"):
        refute(at_most(3), 2, resume=tmp_path / "c")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"claim": "vc <= litlestone"}, "did you mean 'littlestone'"),
        ({"claim": 3}, "text or a function"),
        ({"claim": len}, "returns True, False"),
        ({"claim": lambda c, lock=threading.Lock(): True}, "jobs=1"),  # noqa: B008
        ({"points": 0}, "points must be"),
        ({"points": 10**6}, "VERIFIER_MAX_SEARCH_POINTS"),
        ({"jobs": 0}, "jobs must be"),
        ({"symmetry": "flip"}, "did you mean 'flips'"),
        ({"resume": "."}, "cannot write"),
    ],
)
def test_bad_input(changes, message):
    with pytest.raises(BadInput, match=message):
        refute(**{"claim": "vc >= 0", "points": 2} | changes)
