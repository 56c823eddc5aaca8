import csv
import json
import pickle
import shutil
import subprocess
import sys
import time
from fractions import Fraction
from math import inf

import pytest

import verifier
from tests.helpers import run, run_json
from verifier import BadInput, Interrupted, TooLarge
from verifier.classes import along
from verifier.extend import Bound, Ground, Result, register_parameter, spend
from verifier.model.errors import OutOfTime
from verifier.model.run import current_run


def column(answer, name):
    return [row["parameters"][name].value for row in answer.rows]


def stuck(matrix):
    """Between 2 and 5, and out of budget, on more than two points."""
    yield Result(Bound(2, Ground.WITNESS), Bound(5 if matrix.width > 2 else 2, Ground.ARGUMENT))
    spend(0 if matrix.width <= 2 else 10**12)


def test_rows_are_the_profiles():
    names = "vc,rtd,eq,mq,fingerprint"
    answer = verifier.table("parity:n=0..2", "zoo:warmuth", [{1}, {1, 2}], only=names)
    classes = ["parity:n=0", "parity:n=1", "parity:n=2", "zoo:warmuth", "class 3"]
    assert [row["class"] for row in answer.rows] == classes
    assert [dict(row["settings"]) for row in answer.rows] == [{"n": 0}, {"n": 1}, {"n": 2}, {}, {}]
    for row, concepts in zip(answer.rows, [*classes[:-1], [{1}, {1, 2}]], strict=True):
        expected = verifier.profile(concepts, only=names).parameters
        assert [(name, cell.value) for name, cell in row["parameters"].items()] == [
            (name, cell.value) for name, cell in expected.items()
        ]
        assert row["parameters"]["vc"] == expected["vc"]
    assert answer.summary == "24 of 25 cells are settled, 1 undefined."
    assert answer.status == "exact"


@pytest.mark.parametrize(
    ("claim", "code", "summary"),
    [
        ("eq == n + 2", 0, "holds on conjunction:n=1..4."),
        ("vc == n", 1, "is refuted by conjunction:n=1. It holds on conjunction:n=2..4."),
        ("n != 2", 1, "is refuted by conjunction:n=2. It holds on conjunction:n=1 and conjunction:n=3..4."),
        ("size / (n - 1) > 1", 0, "holds on conjunction:n=2..4. It is undefined on conjunction:n=1."),
        ("size / 0 > 1", 3, "is undefined on conjunction:n=1..4."),
        ("stuck <= 5", 0, "holds on conjunction:n=1..4. 5 of 8 cells are settled, 3 with bounds."),
        ("stuck <= 4", 3, "is undecided on conjunction:n=2..4. It holds on conjunction:n=1. 5 of 8 cells"),
    ],
)
def test_claims(claim, code, summary):
    register_parameter("stuck", stuck)
    exit_code, data = run_json("table", "conjunction:n=1..4", "--only", "vc", "--claim", claim)
    assert (exit_code, data["verdict"]) == (code, {0: "holds", 1: "refuted", 3: "unknown"}[code])
    assert data["summary"].startswith(f"The claim {claim} {summary}")
    assert (data["counterexample"] is not None) == (code == 1)


def test_conditions_and_projections():
    """Singletons are taught by one label, but without one of their points they gain the empty set."""
    claim = "implies(not intersection_closed, projected(teaching) == points - 1)"
    answer = verifier.table("singletons:points=2..4", only="teaching", claim=claim)
    assert (answer.verdict, column(answer, "teaching")) == ("holds", [1, 1, 1])
    assert column(answer, "projected(teaching)") == [1, 2, 3]


def test_a_name_that_is_a_setting_and_a_parameter():
    """No function of one variable has weight above 1."""
    assert verifier.table("threshold:n=1,weight=2..3", only="vc", claim="weight > 1").verdict == "holds"
    answer = verifier.table("threshold:n=1,weight=2..3", only="weight", claim="weight > 1")
    assert answer.verdict == "refuted"
    assert "in the claim, weight is the parameter" in answer.conventions


def test_a_class_that_is_too_large_leaves_the_others():
    answer = verifier.table("parity:n=2", "parity:n=40", "boxes:side=9,dimensions=9", only="size,vc", claim="vc >= -1")
    assert column(answer, "size") == [4, 2**40, None]
    assert column(answer, "vc") == [2, None, None]
    assert "too many concepts" in answer.rows[1]["parameters"]["vc"].stopped
    assert [row["verdict"] for row in answer.rows] == ["holds", "unknown", "unknown"]


def test_no_time_at_all():
    code, data = run_json("table", "parity:n=1..3", "--only", "vc", "--time-limit", "0")
    assert (code, [row["parameters"]["vc"]["status"] for row in data["rows"]]) == (3, ["bounds"] * 3)


def test_time_that_quick_cells_leave_goes_to_the_hard_one():
    """The hard cell waits its turn out unless that is over ten seconds, which an equal part of the limit is not."""

    def hard(matrix):
        while matrix.width == 1 and current_run().seconds_left < 10:
            spend(0)
        return 1

    register_parameter("hard", hard)
    assert column(verifier.table("singletons:points=1..9", only="hard", time_limit=40, jobs=1), "hard") == [1] * 9


def test_the_first_open_cell_of_a_range_gets_most_of_the_time():
    given = {}

    def hard(matrix):
        """It waits out its first turn, and then notes how long its second is."""
        while current_run().seconds_left < 2:
            spend(0)
            time.sleep(0.01)
        given[matrix.width] = current_run().seconds_left
        return 1

    register_parameter("hard", hard)
    verifier.table("singletons:points=1..3", only="hard", time_limit=10**4, jobs=1)
    assert given[1] > 10**4 / 2


def test_a_setting_is_not_taken_for_a_parameter():
    doubled = along(lambda size: [{k} for k in range(2 * size)], size=range(1, 3))
    assert "size (setting) size 1 2 2 4" in " ".join(str(verifier.table(doubled, only="size")).split())
    mixed = verifier.table("parity:n=1..1", "singletons:points=3..3", only="points")
    assert "class setting points parity n = 1 2 singletons points = 3 3" in " ".join(str(mixed).split())


def test_a_cell_of_which_nothing_is_known_is_not_said_to_have_bounds():
    assert (
        verifier.table("parity:n=1", "parity:n=40", only="vc").summary
        == "1 of 2 cells is settled, 1 with no bound yet."
    )


def test_a_listing_that_runs_out_of_time_is_tried_again():
    def prefixes(n):
        if n == 1 and current_run().seconds_left < 50:
            raise OutOfTime("the time limit was reached")
        return [set(range(k)) for k in range(n + 1)]

    assert column(verifier.table(along(prefixes, n=[1, 2]), only="size", time_limit=100), "size") == [2, 3]


@pytest.mark.slow
def test_workers_take_the_long_turns_with_registered_parameters():
    import os

    here = os.getpid()

    def elsewhere(matrix):
        while os.getpid() == here:
            spend(0)
        return matrix.width

    register_parameter("elsewhere", elsewhere)
    answer = verifier.table(along(lambda n: [set(range(n))], n=range(1, 4)), only="elsewhere", jobs=2, time_limit=100)
    assert column(answer, "elsewhere") == [1, 2, 3]


def test_a_cell_at_the_memory_limit_keeps_its_bounds_and_the_others_go_on():
    """The cells of a shattered set of the cube double at each step, and soon take more than is left."""
    answer = verifier.table("all:points=18", "all:points=3", only="vc", memory_limit="100M", jobs=1)
    large, small = (row["parameters"]["vc"] for row in answer.rows)
    assert (large.upper, large.stopped, small.value) == (18, "the memory limit of 100M was reached", 3)
    assert large.lower >= 8


@pytest.mark.slow
def test_workers_that_fill_the_memory_together_give_way_to_one_process():
    arguments = "all:points=16..17", "--only", "graph_density,vc", "--jobs", "2", "--memory-limit", "300M", "--json"
    ended = subprocess.run([sys.executable, "-m", "verifier", "table", *arguments], capture_output=True, check=False)
    assert (ended.returncode, "stopped" in json.loads(ended.stdout)) == (3, False)


def test_ctrl_c_keeps_the_cells_so_far():
    def interrupted(matrix):
        if matrix.width == 3:
            raise KeyboardInterrupt
        return 7

    register_parameter("interrupted", interrupted)
    with pytest.raises(Interrupted) as caught:
        verifier.table("singletons:points=1..4", only="interrupted")
    assert column(caught.value.answer, "interrupted") == [7, 7, None, None]


@pytest.mark.parametrize(
    ("classes", "options", "message"),
    [
        (["dnf:n=1..2,terms=1..2"], {}, "only one setting"),
        (["dnf:n=3..1"], {}, "is empty"),
        (["dnf:n=1..x"], {}, "two whole numbers"),
        (["dnf:m=1..2"], {}, "unknown dnf parameter"),
        (["dfa:states=1..2"], {}, "give the class a length"),
        (["dnf:n=1..2"], {"only": "vcc"}, "did you mean 'vc'"),
        (["dnf:n=1..2"], {"claim": "vc == k"}, "unknown parameter or setting 'k'"),
        (["dnf:n=1..2", "zoo:warmuth"], {"claim": "vc <= n"}, "which zoo:warmuth does not give"),
        (["circuit:n=1..2,basis=aig"], {"claim": "vc <= basis"}, "no integer or fraction"),
        ([], {}, "at least one class"),
    ],
)
def test_refusals(classes, options, message):
    with pytest.raises(BadInput, match=message):
        verifier.table(*classes, **options)


def test_ranges_have_a_limit_and_belong_to_tables():
    with pytest.raises(TooLarge):
        verifier.table(f"parity:n=1..{10**30}")
    with pytest.raises(BadInput, match="`table`"):
        verifier.count("parity:n=1..3")


def test_a_list_of_classes_or_of_functions():
    assert column(verifier.table(["parity:n=1..2", "zoo:warmuth"], only="size"), "size") == [2, 4, 10]
    assert column(verifier.table(["formula:x1", "formula:x2"], only="size"), "size") == [2]
    assert column(verifier.table(["rows:01,10", "rows:001,010,100"], only="size"), "size") == [2, 3]


def test_membership_queries_do_not_help_with_boxes():
    answer = verifier.table("boxes:side=4..5", only="eq_mq")
    assert column(answer, "eq_mq") == [16, 25]


def test_answers_pickle():
    answer = verifier.table(along(lambda n: [{1}, {n}], n=[1, 2]), only="vc")
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_csv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    register_parameter("stuck", stuck)
    (tmp_path / "=sum.csv").write_text("0,1\n")
    arguments = "table", "singletons:points=2..3", "=sum.csv", "--only", "stuck,fingerprint", "--csv"
    printed = run(*arguments).stdout
    assert run(*arguments, "out.csv").exit_code == 3
    assert (tmp_path / "out.csv").read_text() == printed
    keys = "class", "points_setting", "stuck", "stuck_lower", "stuck_upper", "fingerprint"
    assert [[row[key] for key in keys] for row in csv.DictReader(printed.splitlines())] == [
        ["singletons:points=2", "2", "2", "2", "2", "1/2"],
        ["singletons:points=3", "3", "", "2", "5", "1/3"],
        ["'=sum.csv", "", "2", "2", "2", "undefined"],
    ]
    assert run(*arguments, "=sum.csv").exit_code == 2


def test_text_latex_and_plot_show_bounds(tmp_path):
    register_parameter("stuck", stuck)
    register_parameter(
        "open_ended", lambda _: iter([Result(Bound(Fraction(1, 2), Ground.WITNESS), Bound(inf, Ground.DEFINITION))])
    )
    answer = verifier.table("parity:n=1..2", only="stuck,open_ended")
    assert "2 [2, 5] ≥ 1/2" in " ".join(str(answer).split())
    assert r"$2$ & [$2$, $5$]" in verifier.latex(answer).replace("{[}", "[").replace("{]}", "]")
    panel = verifier.plot(answer, tmp_path / "table.svg").axes[0]
    assert (panel.get_xlabel(), panel.get_ylabel()) == ("n", "stuck")
    assert panel.lines[1].get_xydata().tolist() == [[2, 2], [2, 5]]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("seconds", [0.1, 3, 30])  # cells with bounds are wider than settled ones
def test_a_wide_table_compiles_and_fits_the_page(tmp_path, seconds):
    classes = "conjunction:n=1..3", "singletons:points=2..4,empty=true", "zoo:warmuth"
    answer = verifier.table(*classes, time_limit=seconds)
    document = (
        rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{verifier.latex(answer)}\end{{document}}"
    )
    (tmp_path / "t.tex").write_text(document, encoding="utf-8")
    log = subprocess.run(["pdflatex", "-halt-on-error", "t.tex"], cwd=tmp_path, capture_output=True, check=True).stdout
    assert b"Overfull" not in log
