"""A solver's proof, as the steps of a profile's certificate hold it."""

from __future__ import annotations

from verifier.encodings.formula import Formula
from verifier.formats.proofs import with_cited_clauses
from verifier.model.data import Json
from verifier.model.errors import Fault
from verifier.solvers.sat import Solver


def refutation_of(formula: Formula) -> Json:
    """The `clauses` and the `proof` which show that the formula has no solution. That must be so."""
    if (solver := Solver(formula, proving=True)).solve() is not None:
        raise Fault("a formula that was to be refuted has a solution")
    clauses, proof = with_cited_clauses(formula.clauses, solver.proof())
    return {"clauses": list(clauses), "proof": list(proof)}
