import json
import subprocess
import sys
from dataclasses import replace

import pytest
from matplotlib.colors import to_rgba

import verifier
from tests.helpers import run
from verifier.plots.page import BLUE

ENDLESS = ["learn", "dnf:n=8,terms=4", "--engine", "sat"]


def lines(figure):
    return {line.get_label().split()[0].strip(":,"): line for line in figure.axes[0].lines}


def counts(line):
    return [2**height for height in line.get_ydata()]


def test_singletons_fall_one_at_a_time_beside_halving():
    drawn = lines(verifier.plot(verifier.learn("singletons:points=8")))
    assert counts(drawn["this"]) == pytest.approx([8, 7, 6, 5, 4, 3, 2, 1])
    assert counts(drawn["halving"]) == pytest.approx([8, 4, 2, 1])
    assert counts(drawn["bound"]) == pytest.approx([8 * (7 / 8) ** k for k in range(8)])


@pytest.mark.parametrize("concepts", ["conjunction:n=3", "dfa:states=2", "threshold:n=3"])
@pytest.mark.parametrize("learner", ["best-share", "any"])
def test_no_run_passes_its_bound(concepts, learner):
    drawn = lines(verifier.plot(verifier.learn(concepts, learner=learner)))
    assert all(drawn["this"].get_ydata() <= drawn["bound"].get_ydata() + 1e-9)


def test_commands_with_no_plot_import_neither_matplotlib_nor_other_searches():
    script = "import sys, verifier; verifier.latex(verifier.count('all:n=1')); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "verifier.present.latex" in loaded
    assert {"matplotlib", "verifier.evolution", "verifier.margins"}.isdisjoint(loaded)


def test_a_run_size_by_size_has_no_bound_across_sizes():
    figure = verifier.plot(verifier.learn("dnf:n=3", target="hex:e8", unknown_size=True))
    assert {"bound", "halving"}.isdisjoint(lines(figure))
    assert figure.axes[0].texts[-1].get_text() == "size 3"


def test_rounds_that_were_not_counted():
    answer = verifier.learn("singletons:points=4")
    rounds = [{**row, "concepts_left": None, "estimated_left": None} for row in answer.rounds]
    with pytest.raises(verifier.BadInput, match="nothing to plot"):
        verifier.plot(replace(answer, details={"rounds": rounds}))
    drawn = lines(verifier.plot(replace(answer, details={"rounds": [*rounds[:2], *answer.rounds[2:]]})))
    assert list(drawn["this"].get_xdata()) == [3, 4]
    assert {"bound", "halving"}.isdisjoint(drawn)


def test_success_ends_at_the_answer():
    answer = verifier.evolve("conjunction:n=2", "1/4")
    assert lines(verifier.plot(answer))["for"].get_xydata()[-1] == pytest.approx([answer.generations, answer.value])


def test_the_frontier():
    line = lines(verifier.plot(verifier.csq_dim("conjunction:n=2", boolean=True, frontier=True)))["best"]
    assert line.get_xydata().tolist() == [[1, 0], [2, 0], [3, 1 / 3]]


def bars(axes):
    return {name.get_text(): bar.get_height() for name, bar in zip(axes.get_xticklabels(), axes.patches, strict=True)}


def test_a_margin_shows_the_distribution_and_the_weights():
    answer = verifier.margin("formula:x1 & (x2 | x3)", boost=True)
    figure = verifier.plot(answer)
    distribution, weights = figure.axes
    assert bars(distribution) == {name: float(mass) for name, mass in answer.distribution.items()}
    assert bars(weights) == {"1": -1, "x1": 2, "x2": 1, "x3": 1}
    is_true = [bar.get_facecolor() == to_rgba(BLUE) for bar in distribution.patches]
    assert is_true == [answer.concept.label(int(name, 2)) for name in answer.distribution]
    assert figure.get_suptitle() == "Margin of formula:x1 & (x2 | x3)"
    assert figure.caption.get_text().startswith("The margin is 1/5.")


def test_a_weight_shows_its_weights_or_why_there_are_none():
    assert bars(*verifier.plot(verifier.weight("formula:x1 & x2")).axes) == {"1": -1, "x1": 1, "x2": 1}
    assert set(bars(*verifier.plot(verifier.weight("formula:x1 ^ x2")).axes).values()) == {1 / 4}


def test_the_best_learner_loses_one_singleton_at_a_time(tmp_path):
    drawn = lines(verifier.plot(verifier.queries("singletons:points=5", longest_run=True)))
    assert counts(drawn["best"]) == pytest.approx([5, 4, 3, 2, 1])
    assert run("queries", "half-intervals:points=8", "--membership", "--plot", tmp_path / "f.svg").exit_code == 0
    assert (tmp_path / "f.svg").exists()


def test_a_large_class_says_what_is_left_out():
    figure = verifier.plot(verifier.list("all:n=4"))
    assert "512 of the 65,536 concepts" in " ".join(figure.caption.get_text().split())


def test_names_are_not_mathematics(tmp_path):
    (file := tmp_path / "$\\c$.csv").write_text("name,$\\a$,b\n$\\b$,1,0\nc,0,1\n")
    figure = verifier.plot(verifier.list(file), tmp_path / "f.svg")
    assert figure.axes[0].images[0].get_array().tolist() == [[1, 0], [0, 1]]
    assert figure.axes[0].get_yticklabels()[0].get_text() == "$\\b$"
    assert figure._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(("suffix", "start"), [("svg", b"<?xml"), ("PNG", b"\x89PNG"), ("pdf", b"%PDF")])
def test_files_are_whole_and_repeat(suffix, start, tmp_path):
    files = [tmp_path / f"{name}.{suffix}" for name in "ab"]
    for file in files:
        result = run("csq-dim", "conjunction:n=1", "--plot", file, "--json")
        assert json.loads(result.stdout)["frontier"]
    assert sorted(tmp_path.iterdir()) == files
    assert files[0].read_bytes().startswith(start)
    assert files[0].read_bytes() == files[1].read_bytes()


@pytest.mark.parametrize(
    ("name", "cause"), [("f.jpg", "must end in"), ("no/f.svg", "No such"), ("f.svg", "matplotlib")]
)
def test_trouble_is_reported_before_the_work(name, cause, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = run(*ENDLESS, "--plot", tmp_path / name, "--time-limit", 5)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_simulation_is_refused(tmp_path):
    result = run("evolve", "conjunction:n=2", "--epsilon", "1/4", "--simulate", "--plot", tmp_path / "f.svg")
    assert (result.exit_code, result.stdout) == (2, "")


def test_an_answer_with_nothing_to_draw(tmp_path):
    result = run(*ENDLESS, "--plot", tmp_path / "f.svg", "--time-limit", 0)
    assert (result.exit_code, list(tmp_path.iterdir())) == (3, [])
    assert "not written" in result.stderr
    with pytest.raises(verifier.BadInput, match="nothing to plot"):
        verifier.plot(verifier.count("all:n=1"))
