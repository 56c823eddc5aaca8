"""The inequalities that hold among parameters."""

from __future__ import annotations

from collections.abc import Iterable

from verifier.api.arguments import checked
from verifier.conjectures.relations.order import Order
from verifier.conjectures.relations.question import Gaps, Relations
from verifier.formats.writing import PathLike
from verifier.model.memory import Size
from verifier.model.run import Run
from verifier.questions.answer import Answer
from verifier.questions.settling import Drawing, settle


@checked
def relations(
    among: str | Iterable[str],
    points: int,
    *,
    inequalities: bool = True,
    effort: int = 1,
    jobs: int | None = None,
    scheduler: str | None = None,
    dot: PathLike | None = None,
    certificate: PathLike | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    memory_limit: Size | None = None,
) -> Answer:
    """The detail `relations` has, for each ordered pair, the most of left - right on at most `points` points.

    That is its `gap`, or None beside `lower` and `upper`. Its `example` is a smallest class that reaches it. `dot` is
    a file for the Hasse diagram of "never larger".

    >>> answer = relations("vc,littlestone", points=3)
    >>> [(row["left"], int(row["gap"])) for row in answer.relations], answer.order
    ([('vc', 0), ('littlestone', 1)], (('vc', 'littlestone'),))
    """
    run = Run.start(time_limit, memory_limit, effort=effort, least_effort=1, seed=seed, jobs=jobs, scheduler=scheduler)
    names = filter(None, map(str.strip, among.split(",") if isinstance(among, str) else among))
    question = Relations(tuple(dict.fromkeys(names)), points, inequalities)
    diagram = Drawing[Gaps]("dot", dot, lambda result: Order.of(result.found or ()).to_dot(question.scope_text))
    return settle(question, run, certificate=certificate, drawings=[diagram])
