"""The questions of this package as data, and within a profile."""

import pickle

import pytest

import verifier
from verifier.equivalence.worst_run import WorstRun
from verifier.formats.inputs import read_class
from verifier.model.run import Run, Spent
from verifier.oracles.automatic import listing_of


def first_that_fits(history):
    return "rows:" + next(c for c in ("100", "010", "001") if all(c[int(x) - 1] == str(y) for x, y in history))


ASKED = {
    "Queries": lambda: verifier.queries("conjunction:n=3"),
    "Queries, membership": lambda: verifier.queries("dfa:states=2,length=2", hypotheses="all", membership=True),
    "WorstSubclass": lambda: verifier.fingerprint("threshold:n=2", worst_subclass=True),
    "BestShare": lambda: verifier.fingerprint("conjunction:n=3", sample={"111": 1}),
    "OneRun": lambda: verifier.learn("conjunction:n=3", target="formula:x1", learner="majority"),
    "OneRun, automata": lambda: verifier.learn("dfa", target="automaton:a 0>a 1>b; b* 0>b 1>a"),
    "WorstRun": lambda: verifier.learn("decision-list:n=2"),
    "Play": lambda: verifier.play("singletons:points=3", first_that_fits),
    "Play, Angluin": lambda: verifier.play(
        "singletons:points=3", first_that_fits, adversary=verifier.angluin_adversary("singletons:points=3")
    ),
}


@pytest.mark.parametrize("name", ASKED)
def test_an_answer_survives_a_pickle_and_can_be_asked_again(name):
    answer = ASKED[name]()
    copy = pickle.loads(pickle.dumps(answer))
    assert type(copy.asked).__name__ == name.split(",")[0]
    assert copy == answer
    assert " ".join([copy.asked.headline(copy.result), *copy.asked.scope(Run())]) == answer.summary
    assert copy.proof() == answer.proof()
    assert [*copy.asked.narrow(Run())][-1].value == answer.value


@pytest.mark.parametrize("teacher", ["worst", "adversary"])
def test_the_worst_run_stops_at_every_budget_with_true_bounds(teacher):
    question = WorstRun(read_class("threshold:n=3"), teacher=teacher)
    value, outcomes = [*question.narrow(Run())][-1].value, []
    for steps in (8**k for k in range(3, 9)):
        run = Run().metered(steps)
        try:
            for result in run.drive(question.narrow(run)):
                assert result.lower.value <= value <= result.upper.value
            outcomes.append(result.value)
        except Spent:
            outcomes.append("spent")
    assert (outcomes[0], outcomes[-1], set(outcomes)) == ("spent", value, {"spent", value})


def test_the_worst_run_uses_a_shared_listing(monkeypatch):
    concepts = read_class("decision-list:n=3")
    alone = [*WorstRun(concepts).narrow(Run())][-1]
    question = WorstRun(concepts).sharing(listing_of(concepts))
    monkeypatch.setattr(type(concepts), "listing", lambda *_: pytest.fail("the class is listed again"))
    shared = [*question.narrow(Run())][-1]
    assert (shared.value, shared.found.target) == (alone.value, alone.found.target)
