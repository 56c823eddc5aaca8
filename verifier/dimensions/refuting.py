"""A solver's proof, as the steps of a profile's certificate hold it."""

from __future__ import annotations

from verifier.encodings.formula import Formula
from verifier.model.data import Json
from verifier.oracles.refutations import refuted


def refutation_of(formula: Formula) -> Json:
    """The `clauses` and the `proof` which show that the formula has no solution. That must be so."""
    refutation = refuted(formula)
    return {"clauses": list(refutation.clauses or ()), "proof": list(refutation.proof)}
