"""Theorem 4.3: N(A) is an evolutionary algorithm, and evolves the class that A learns."""

from __future__ import annotations

from verifier.evolution.selection import EXACT
from verifier.statements.feldman.support import printed
from verifier.statements.feldman.support.departures import several_gaps
from verifier.statements.feldman.support.evolving import REAL, CompilerParts, evolves, trials
from verifier.statements.feldman.support.states import valid_states
from verifier.statements.statement import Cases, Instance, Options, Statement


def theorem_4_3(instance: Instance, options: Options, construction: CompilerParts = REAL) -> Cases:
    """Cases for the states of N(A), and for success on each target with exact fitness."""
    if options.as_printed:
        yield from printed.failures(printed.THEOREM_4_3, instance)
    for trial in trials(instance, construction):
        yield from valid_states(trial)
        yield from trial.succeeding("with exact fitness, success has probability below 1 - ε", fitness=EXACT)


STATEMENTS = [
    Statement(
        "feldman/theorem-4.3",
        "N(A) is an evolutionary algorithm, and evolves the class",
        theorem_4_3,
        evolves,
        asymptotic=True,
        erratum=several_gaps("tu = ε/n with q ≥ n/ε; round ε down, make states for every ε, and run A with ε/2"),
    )
]
