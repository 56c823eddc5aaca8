"""Which answers have a picture, and saving it."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from verifier.formats.writing import PathLike, check_writable, writing
from verifier.model.errors import BadInput
from verifier.questions.answer import Answer

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS: dict[str, dict[str, None]] = {".svg": {"Date": None}, ".png": {}, ".pdf": {"CreationDate": None}}
"""With the metadata that keeps a file the same from run to run."""
_STYLE: Any = {"text.usetex": False, "text.parse_math": False, "svg.hashsalt": "verifier", "pdf.fonttype": 42}
_PICTURES: dict[str, tuple[str, str]] = {
    "CsqDimension": ("frontier", "curves:frontier"),
    "ChanceOfSuccess": ("by_generation", "curves:success"),
    "ClassMargin": ("distribution", "thresholds:margin"),
    "ClassWeight": ("weights", "thresholds:weight"),
    "ListOfConcepts": ("rows", "matrices:whole_class"),
    "OneRun": ("rounds", "rounds:concepts_left"),
    "Queries": ("longest_run", "rounds:longest_run"),
    "Relations": ("relations", "orders:hasse_diagram"),
    "Tabulation": ("rows", "tables:panels"),
    "WorstRun": ("rounds", "rounds:concepts_left"),
}
"""For each type of question, the detail that is drawn and the function that draws it, which needs matplotlib.

The types go by name, since importing them all would slow each plot by the searches of the others.
"""


def check_plottable(file: PathLike | None) -> None:
    """Refuse a plot that could not be drawn or saved to the file, before the work starts."""
    if file is not None and Path(file).suffix.lower() not in _FORMATS:
        raise BadInput(f"cannot write {file}: a plot must end in one of {', '.join(_FORMATS)}")
    check_writable(file)
    if find_spec("matplotlib") is None:
        raise BadInput("plots need matplotlib: pip install matplotlib, or install verifier with its extra [plot]")


def picture_of(answer: Answer) -> str | None:
    """The place of the function that draws the answer, if it has anything to draw."""
    detail, home = _PICTURES.get(type(answer.asked).__name__, ("", ""))
    drawn = answer.details.get(detail, ())
    if detail == "weights":
        drawn = drawn or answer.details.get("distribution")
    elif detail == "rounds":
        drawn = [row for row in drawn if row["concepts_left"] or row["estimated_left"]]
    return f"verifier.plots.{home}" if drawn else None


def picture(answer: Answer, file: PathLike | None) -> Figure:
    """The answer's figure, which is also saved if there is a file. An answer with nothing to draw is bad input."""
    check_plottable(file)
    if (home := picture_of(answer)) is None:
        raise BadInput(
            "this answer has nothing to plot. There are plots for learn, evolve, margin, weight, list, table and "
            "relations, for queries with longest_run=True, and for csq_dim with frontier=True"
        )
    from matplotlib import rc_context

    with rc_context(_STYLE):
        figure: Figure = resolve_name(home)(answer)
        if file is not None:
            suffix = Path(file).suffix.lower()
            with writing(file) as stream:
                figure.savefig(stream.buffer, format=suffix[1:], dpi=150, metadata=_FORMATS[suffix])
    return figure
