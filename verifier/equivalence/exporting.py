"""One solver call of a run, as a file that any solver reads."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from verifier.equivalence.learning import LearnerQuestion
from verifier.formats.writing import PathLike
from verifier.model.bounds import Result
from verifier.model.errors import BadInput
from verifier.questions.settling import Drawing
from verifier.solvers import smtlib


def call_drawing(question: LearnerQuestion[Any], path: PathLike | None) -> Drawing[Any]:
    """The file of the question's `call`: DIMACS if its name ends in .cnf or .dimacs, and SMT-LIB if in .smt2."""
    if (path is None) != (question.call is None):
        raise BadInput("export and call go together, as in --export call.cnf --call 2:6")
    suffix = Path(path or "").suffix.lower()
    if path is not None and suffix not in (".cnf", ".dimacs", ".smt2"):
        raise BadInput("the exported file must end in .cnf or .dimacs for DIMACS, or in .smt2 for SMT-LIB")

    def draw(result: Result[Any]) -> str | None:
        transcript = question.transcript_of(result)
        if transcript is None or transcript.exported is None or question.call is None:
            return None
        formula, verdict = transcript.exported
        title = f"Figure 1, round {question.call.round}, line {question.call.line}: {verdict}"
        if suffix == ".smt2":
            return f"; {title}\n(set-logic ALL)\n{smtlib.commands(formula)}\n(check-sat)\n"
        if formula.arithmetic.vectors:
            raise BadInput("this call has arithmetic, which DIMACS cannot hold: export it to a .smt2 file")
        clauses = "".join(" ".join(map(str, [*clause, 0])) + "\n" for clause in formula.clauses)
        return f"c {title}\np cnf {formula.variables} {len(formula.clauses)}\n{clauses}"

    return Drawing("export", path, draw)
