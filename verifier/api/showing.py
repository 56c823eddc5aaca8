"""An answer as a picture or as LaTeX."""

from __future__ import annotations

from typing import TYPE_CHECKING

from verifier.api.arguments import checked
from verifier.formats.writing import PathLike
from verifier.plots.pictures import picture
from verifier.present.latex import as_latex
from verifier.questions.answer import Answer

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@checked
def plot(answer: Answer, file: PathLike | None = None) -> Figure:
    """Draw an answer of `learn`, `evolve`, `margin`, `weight`, `list`, `table` or `relations`.

    So too one of `queries(longest_run=True)` or `csq_dim(frontier=True)`. The figure, which is matplotlib's, is also
    saved if `file` is given, which ends in .svg, .png or .pdf. Its `caption` is the text under it.

    >>> import verifier
    >>> verifier.plot(verifier.learn("singletons:points=8"), "singletons.svg").axes[0].get_xlabel()
    'query'
    """
    return picture(answer, file)


@checked
def latex(answer: Answer) -> str:
    r"""The answer's sentence and tables, for a document that loads booktabs.

    >>> import verifier
    >>> print(verifier.latex(verifier.margin("formula:x1 & x2")))
    % Needs \usepackage{booktabs}.
    ...
    concept & $x_{1} \land x_{2}$ \\
    ...
    """
    return as_latex(answer.report())
