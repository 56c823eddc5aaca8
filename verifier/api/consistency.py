"""Finding a representation that fits a sample."""

from __future__ import annotations

from verifier.api.arguments import checked
from verifier.formats.inputs import ClassLike, SampleLike, read_class
from verifier.formats.writing import PathLike
from verifier.model.memory import Size
from verifier.model.run import Run
from verifier.oracles.consistency import consistency_question
from verifier.questions.answer import Answer
from verifier.questions.drawing import automaton_drawing
from verifier.questions.settling import settle


@checked
def consistent(
    concepts: ClassLike,
    *,
    sample: SampleLike,
    smallest: bool = False,
    unique: bool = False,
    dot: PathLike | None = None,
    engine: str = "auto",
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: Size | None = None,
    certificate: PathLike | None = None,
) -> Answer:
    """A representation that fits the sample, and its size: the least possible with `smallest`.

    With `unique`, the answer also says whether exactly one concept fits. For `dfa` or `nfa` with no length, the
    sample may be an automaton, and then stands for its whole language.

    >>> consistent("dnf:n=3", sample="table:00000111", smallest=True).representation
    <formula:x1 & x2 | x1 & x3>
    """
    family = read_class(concepts, sample=sample)
    question = consistency_question(family, sample, engine, smallest=smallest, unique=unique)
    drawing = automaton_drawing(question, family, dot)
    return settle(question, Run.start(time_limit, memory_limit, jobs=jobs), certificate=certificate, drawings=[drawing])
