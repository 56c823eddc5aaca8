"""Answers that the inequalities tighten."""

import pickle

import pytest

import verifier
from tests.helpers import run_json
from verifier.equivalence import worst_subclass
from verifier.equivalence.game.queries import Queries
from verifier.equivalence.worst_subclass import harder_subclasses
from verifier.formats.inputs import read_class
from verifier.margins.csq.question import CsqDimension
from verifier.model.bounds import Ground, Result
from verifier.model.errors import OutOfTime
from verifier.quantities import assisting
from verifier.quantities.registering import FunctionOfRows
from verifier.quantities.registry import PARAMETERS, Parameter
from verifier.questions.settling import watching

BOXES = "boxes:side=6"


def test_a_hollow_star_settles_the_game():
    code, data = run_json("profile", BOXES, "--only", "eq,hollow_star")
    eq = data["parameters"]["eq"]
    assert (code, eq["value"], eq["inequalities"]) == (0, "36", {"lower": "hollow_star >= 36; hollow_star <= eq"})
    assert (eq["rests_on"]["lower"], "stopped" in eq) == (Ground.INEQUALITY, False)


def test_a_parameter_that_was_not_asked_for_helps_before_the_budget_is_spent(monkeypatch):
    monkeypatch.setattr("verifier.model.run.STEPS_PER_EFFORT", 10**18)
    found = verifier.profile(BOXES, only="eq").parameters
    assert (list(found), found["eq"].lower) == (["size", "points", "eq"], 36)


@pytest.mark.parametrize("only", ["teaching,mq", "teaching"])
def test_a_search_that_ends_open_is_tightened_by_a_later_one(only, monkeypatch):
    giving_up = {"name": "teaching", "function": lambda matrix: iter([Result.at_least(0, 200, dict)])}
    monkeypatch.setitem(PARAMETERS, "teaching", Parameter(FunctionOfRows, "full", giving_up))
    teaching = verifier.profile("zoo:addressing", only=only).parameters["teaching"]
    assert teaching.search_alone["upper"] == 200
    assert (teaching.upper, teaching.inequalities["upper"].split(";")[0]) == (3, "mq <= 3")


def test_a_small_class_keeps_its_witnesses():
    found = verifier.profile("singletons:points=5", only="hollow_star,eq,eq_mq,fingerprint").parameters
    assert [name for name, answer in found.items() if "inequalities" in answer.details] == []
    assert found["fingerprint"].subclass
    assert found["eq"].adversary


@pytest.fixture
def early_pause(monkeypatch):
    monkeypatch.setattr(assisting, "SECONDS_ALONE", 1e-5)


@pytest.mark.usefixtures("early_pause")
class TestOneCommand:
    def test_it_is_settled_and_its_certificate_proves_part(self, tmp_path, monkeypatch):
        def out_of_time(*_):
            raise OutOfTime

        def end_the_search_once_settled(latest, final):
            if latest().value:
                monkeypatch.setattr(Queries, "narrow", out_of_time)

        with watching(end_the_search_once_settled):
            answer = verifier.queries(BOXES, certificate=tmp_path / "c", adversary_dot=tmp_path / "a")
        assert (answer.value, answer.bounds[0].ground) == (36, Ground.INEQUALITY)
        assert answer.first_query is not None
        assert "stopped" not in answer.details
        assert answer.certificate.endswith("proves only part of the answer")
        assert answer.adversary_dot.endswith("only what the search found")
        checked = verifier.recheck(tmp_path / "c")
        assert (checked.lower, checked.upper) == (answer.search_alone["lower"], 36)
        assert pickle.loads(pickle.dumps(answer)).proof().lower == checked.lower < 36

    def test_with_time_enough_the_certificate_is_whole(self, tmp_path):
        answer = verifier.queries("boxes:side=3", certificate=tmp_path / "c")
        assert verifier.recheck(tmp_path / "c").value == answer.value == 9

    def test_an_upper_bound_by_inequality_comes_with_a_first_query(self):
        answer = verifier.queries("rows:0000100,0001101,0100010,0110010,1000001,1010000", membership=True)
        assert (answer.value, answer.bounds[1].ground) == (4, Ground.INEQUALITY)
        assert {"first_query", "first_membership_query"} & set(answer.details)

    @pytest.mark.parametrize("membership", [False, True])
    @pytest.mark.parametrize("concepts", ["threshold:n=3", "conjunction:n=4", "decision-list:n=3", "zoo:addressing"])
    def test_pauses_change_no_value(self, concepts, membership):
        unaided = verifier.queries(concepts, hypotheses=concepts, membership=membership)
        assert verifier.queries(concepts, membership=membership).value == unaided.value


def test_a_search_that_is_cut_short_says_what_its_subclass_shows(monkeypatch):
    def cut_short(board):
        yield next(harder_subclasses(board))
        raise OutOfTime

    monkeypatch.setattr(worst_subclass, "harder_subclasses", cut_short)
    assert verifier.fingerprint("singletons:points=5", worst_subclass=True).summary == (
        "The best share in the worst subclass is 1/5. The subclass shown, of 2 concepts, reaches only 1/2."
    )


def test_only_a_question_for_a_parameter_is_tightened():
    concepts = read_class("singletons:points=3")
    questions = [
        (Queries(concepts, engine="sat"), "eq"),
        (Queries(concepts, membership=True), "eq_mq"),
        (Queries(concepts, read_class("rows:000,100,010,001")), None),
        (CsqDimension(concepts, boolean=True), "boolean_csq_dim"),
        (CsqDimension(concepts, frontier=True), None),
    ]
    assert [assisting.parameter_asked(question) for question, _ in questions] == [name for _, name in questions]
