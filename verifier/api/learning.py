"""Running a learner against a teacher."""

from __future__ import annotations

from verifier.api.arguments import checked
from verifier.equivalence.exporting import call_drawing
from verifier.equivalence.teachers import Teacher
from verifier.equivalence.watching import CallName
from verifier.equivalence.worst_run import learning_question
from verifier.equivalence.wrapper import OracleMaker
from verifier.formats.inputs import ClassLike, read_class, read_companion_if_any, read_function
from verifier.formats.writing import PathLike
from verifier.model.memory import Size
from verifier.model.numbers import Rational, exact
from verifier.model.run import Run
from verifier.questions.answer import Answer
from verifier.questions.drawing import automaton_drawing
from verifier.questions.settling import settle


@checked
def learn(
    concepts: ClassLike,
    *,
    target: ClassLike | None = None,
    hypotheses: ClassLike | None = None,
    learner: str = "best-share",
    teacher: str | Teacher | None = None,
    q: Rational | None = None,
    counting: str | None = None,
    unknown_size: bool | None = None,
    oracles: OracleMaker | None = None,
    dot: PathLike | None = None,
    verbose: bool = False,
    export: PathLike | None = None,
    call: str | None = None,
    engine: str = "auto",
    effort: int = 1,
    seed: int = 0,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: Size | None = None,
    certificate: PathLike | None = None,
) -> Answer:
    """The number of queries that a learner asks: on `target`, or else at worst over targets and counterexamples.

    The default learner is Figure 1 of Gavaldà 1994. It asks members of `hypotheses`, by default the class itself: the
    one with the best share, or with `q` one with a share of 1/(16q). `oracles` makes oracles to replace its own.
    The teacher is by default `adversary` with a target, and `worst` without. `effort` multiplies the work of `worst`.
    A class too large to list that is infinite or holds every function is learnt size by size, unless it has a size
    bound; `unknown_size` overrides that.

    `counting` is `exact`, or `approximate` for the paper's estimates; by default it is whichever is cheapest. `verbose`
    adds the `calls` of each round. `export` saves the `call` named `ROUND:LINE[:NUMBER]` as DIMACS or SMT-LIB.

    >>> learn("conjunction:n=3", target="formula:x1 & ~x3").representation
    <formula:x1 & ~x3>
    """
    family = read_class(concepts, target=target)
    question = learning_question(
        family,
        hypotheses=read_companion_if_any(hypotheses, family.domain, "hypotheses"),
        target=None if target is None else read_function(target, family.domain, "target"),
        teacher=teacher,
        learner=learner,
        q=None if q is None else exact(q, "q"),
        unknown_size=unknown_size,
        oracles=oracles,
        engine=engine,
        counting=counting,
        verbose=verbose,
        call=None if call is None else CallName.read(call),
    )
    drawing = automaton_drawing(question, question.usable_hypotheses or family, dot)
    return settle(
        question,
        Run.start(time_limit, memory_limit, effort=effort, seed=seed, jobs=jobs),
        certificate=certificate,
        drawings=[drawing, call_drawing(question, export)],
    )
