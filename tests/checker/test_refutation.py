import json
import math
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import verifier
from tests.brute.learning import fitting
from tests.families.test_conformance import CLASSES, defined, samples
from verifier.certificates import checking as certificates
from verifier.checker import refutation
from verifier.checker.audit import Audit
from verifier.encodings.formula import Formula
from verifier.formats.inputs import read_class
from verifier.formats.proofs import with_cited_clauses
from verifier.model.errors import Rejected
from verifier.solvers.sat import Solver

literals = st.sampled_from([-5, -4, -3, -2, 2, 3, 4, 5])
formulas = st.lists(st.lists(literals, min_size=1, max_size=3), min_size=8, max_size=30)


def check_refutation(name, clauses, proof, cited=None):
    refutation.check_refutation(name, clauses, cited, proof, Audit({}, certificates.read_family))


def satisfiable(clauses):
    return any(
        all(any(values[abs(literal) - 1] == (literal > 0) for literal in clause) for clause in clauses)
        for values in product((False, True), repeat=5)
    )


@given(formulas)
def test_a_proof_holds_for_its_formula_and_for_no_satisfiable_one(drawn):
    solver = Solver(formula := Formula(), proving=True)
    for clause in drawn:  # solving in between mixes the numbers of given and derived clauses
        formula.add(*clause)
        if solver.solve() is None:
            break
    else:
        assert satisfiable(formula.clauses)
        return
    proof = solver.proof()
    check_refutation("it", formula.clauses, proof)
    cited, shorter = with_cited_clauses(formula.clauses, proof)
    check_refutation("it", [[2, 3], *(clause[::-1] for clause in formula.clauses[::-1])], shorter, cited)
    for position, literal in product(range(len(formula.clauses)), (1, 2, -3)):
        weaker = [[*clause, literal] if place == position else clause for place, clause in enumerate(formula.clauses)]
        if satisfiable(weaker):
            with pytest.raises(Rejected):
                check_refutation("it", weaker, proof)
            with pytest.raises(Rejected, match="not in its formula"):
                check_refutation("it", weaker, shorter, cited)


@given(st.lists(st.lists(st.integers(-3, 6), max_size=6), max_size=4))
def test_no_text_refutes_a_satisfiable_formula(lines):
    with pytest.raises(Rejected):
        check_refutation("it", [[1], [-1, 2], [-2, 3, -3]], [*(" ".join(map(str, line)) for line in lines), "0 1 2 4"])


@pytest.mark.parametrize("text", CLASSES)
@pytest.mark.parametrize(
    "chosen", [slice(-1, None), pytest.param(slice(-1), marks=pytest.mark.slow)], ids=["one", "more"]
)
def test_every_family_certifies_its_smallest_size(text, chosen, tmp_path):
    family, file = read_class(text), tmp_path / "c.json"
    for sample in list(samples(text, family.table_domain, 3))[chosen]:
        least = min((defined(text)[concept] for concept in fitting(defined(text), sample)), default=math.inf)
        answer = verifier.consistent(family, sample=sample, smallest=True, certificate=file)
        assert answer.value == verifier.recheck(file).value == least
        stored = json.loads(file.read_text("utf-8"))
        for wrong in {least - 1, least + 1, math.inf, 0} - {least}:
            with pytest.raises(Rejected):
                certificates.check(stored | {"value": str(wrong)})


def test_six_gates_with_both_bounds_exported(tmp_path):
    file = tmp_path / "c.json"
    answer = verifier.consistent("circuit:n=4", sample="hex:1668", smallest=True, certificate=file)
    assert answer.to_json()["rests_on"] == {"lower": "a checked certificate", "upper": "a checked certificate"}
    rechecked = verifier.recheck(file, export=tmp_path)
    assert rechecked.value == 6
    cnf, lrat, drat = (Path(path).read_text().splitlines() for path in rechecked.exported[-3:])
    assert int(cnf[0].split()[3]) == len(cnf) - 1 == int(lrat[0].split()[0]) - 1
    assert (len(drat), drat[-1]) == (len(lrat), "0")

    stored = json.loads(file.read_text("utf-8"))
    steps = stored["evidence"]["refutations"]
    for altered in (steps[1:], steps[:-1], [*steps[:-1], steps[-1] | {"proof": steps[-1]["proof"][1:]}]):
        with pytest.raises(Rejected):
            certificates.check(stored | {"evidence": stored["evidence"] | {"refutations": altered}})


@pytest.mark.parametrize("text", ["threshold:n=9", "dnf:n=9,monotone=true", "dnf:n=9,terms=1", "decision-list:n=9"])
def test_nothing_fits_is_certified(text, tmp_path):
    assert verifier.consistent(text, sample="formula:x1 ^ x9", certificate=tmp_path / "c.json").no
    assert verifier.recheck(tmp_path / "c.json").value == math.inf
