"""Rechecking a certificate."""

from __future__ import annotations

from verifier.api.arguments import checked
from verifier.formats.writing import PathLike
from verifier.model.memory import Size
from verifier.model.run import Run
from verifier.questions.answer import Answer
from verifier.questions.rechecking import Recheck
from verifier.questions.settling import settle


@checked
def recheck(
    file: PathLike, *, export: PathLike | None = None, time_limit: float | None = None, memory_limit: Size | None = None
) -> Answer:
    """Check a certificate in plain code, with no solver. The answer is the value that it proves.

    `export` names a folder for the checker as one file, check.py, and for each refutation as DIMACS, LRAT and DRAT.

    >>> import verifier
    >>> _ = verifier.margin("formula:x1 & x2", certificate="margin.json")
    >>> recheck("margin.json").value
    Fraction(1, 3)
    """
    return settle(Recheck(file, export, limited=time_limit is None), Run.start(time_limit, memory_limit))
