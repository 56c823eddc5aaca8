"""Every check refutes each of several kinds of damage to the construction that it is named for."""

import multiprocessing

import pytest

from tests.statements.mutants import feldman, gavalda
from tests.statements.mutants.damaging import Damage, verdict
from verifier.statements.catalogue import catalogue

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="mutants run in forks"),
]

MUTANTS = {
    f"{paper}/{name}": mutants
    for paper, module in (("gavalda", gavalda), ("feldman", feldman))
    for name, mutants in module.MUTANTS.items()
}


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        pytest.param(name, damage, id=f"{name}: {title}")
        for name, mutants in MUTANTS.items()
        for title, damage in mutants.items()
    ],
)
def test_the_mutant_is_refuted(name, damage):
    found, reason = verdict(name, damage)
    assert found == "refuted", reason


def test_every_statement_has_several_mutants():
    assert [statement.id for statement in catalogue() if len(MUTANTS.get(statement.id, ())) < 3] == []


@pytest.mark.parametrize("name", ["feldman/theorem-a.3", "feldman/lemma-a.4"])
def test_the_boolean_algorithm_is_built(name):
    abort = Damage("evolution.boolean", "self.delay = self.steps + self._lowered.steps", "raise RuntimeError('no N′')")
    found, reason = verdict(name, abort)
    assert (found, reason.splitlines()[-1]) == ("crashed", "RuntimeError: no N′")


def test_a_harmless_change_is_not_refuted():
    assert verdict("feldman/lemma-3.1", Damage("statistical.reductions", "(a + b) / 2", "(b + a) / 2")) == ("holds", "")


def test_a_mutant_whose_text_is_gone_says_so():
    found, reason = verdict("feldman/lemma-3.1", Damage("statistical.reductions", "no such text", ""))
    assert found == "crashed"
    assert "needs an update" in reason
