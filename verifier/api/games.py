"""The exact query game."""

from __future__ import annotations

from verifier.api.arguments import checked
from verifier.equivalence.game.queries import Queries
from verifier.formats.inputs import ClassLike, read_class, read_companion_if_any
from verifier.formats.writing import PathLike
from verifier.model.memory import Size
from verifier.model.run import Run
from verifier.questions.answer import Answer
from verifier.questions.settling import Drawing, settle


@checked
def queries(
    concepts: ClassLike,
    *,
    hypotheses: ClassLike | None = None,
    membership: bool = False,
    longest_run: bool = False,
    learner_dot: PathLike | None = None,
    adversary_dot: PathLike | None = None,
    engine: str = "auto",
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: Size | None = None,
    certificate: PathLike | None = None,
) -> Answer:
    """The fewest queries that identify every concept, the final YES among them.

    The learner asks members of `hypotheses`, by default the class itself, and with `membership` also for the labels of
    points. `longest_run` adds the turns of the best learner against the best adversary, which `plot` draws.
    `learner_dot` and `adversary_dot` are files in which to draw the players' strategies.

    >>> queries("conjunction:n=3").value
    Fraction(5, 1)
    """
    family = read_class(concepts)
    allowed = read_companion_if_any(hypotheses, family.domain, "hypotheses")
    question = Queries(family, allowed, engine, membership=membership, longest_run=longest_run)
    drawings = [
        Drawing("learner_dot", learner_dot, question.draw_learner),
        Drawing("adversary_dot", adversary_dot, question.draw_adversary),
    ]
    return settle(question, Run.start(time_limit, memory_limit, jobs=jobs), certificate=certificate, drawings=drawings)
