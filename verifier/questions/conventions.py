"""Conventions that change answers silently. An answer names those it rests on."""

from collections.abc import Collection

from verifier.model.domain import Cube, Domain, Words
from verifier.model.numbers import counted

COUNTING = "concepts are distinct functions on the domain, and every size bound means at most"
QUERIES = "the final YES counts as a query"
HYPOTHESES = "hypotheses need not agree with the sample"
THRESHOLDS = "basis functions are read as ±1, weights may be negative, and the sum is never 0"
_OF_PARAMETERS = {
    QUERIES: {"eq", "eq_mq", "learner"},
    "the hypotheses are the class": {"eq", "eq_mq", "learner", "fingerprint", "best_share"},
    "W is real-valued in csq_dim": {"csq_dim"},
}


def of_parameters(names: Collection[str]) -> tuple[str, ...]:
    """Those on which any of the named parameters rests."""
    return tuple(rule for rule, resting in _OF_PARAMETERS.items() if not resting.isdisjoint(names))


def of_domain(domain: Domain) -> tuple[str, ...]:
    """The order of named variables, or how far an answer holds on words, as equivalence of grammars is undecidable."""
    if isinstance(domain, Cube) and domain.variables:
        return (f"x1, x2, ... and the bits of a point stand for {', '.join(domain.variables)}, in that order",)
    if not isinstance(domain, Words) or domain.length is None:
        return ()
    return (f"languages are compared only on words of at most {counted(domain.length, 'letters')}",)
