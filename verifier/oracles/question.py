"""What the questions about the concepts that fit a sample share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from verifier.model.bounds import Found
from verifier.model.run import Run
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles.automatic import engine_named
from verifier.oracles.engine import Engine
from verifier.questions import conventions, scope
from verifier.questions.question import ClassQuestion


@dataclass(frozen=True)
class SampleQuestion(ClassQuestion[Found]):
    """A question about the concepts that fit a sample, put to the named engine."""

    sample: Sample = NO_SAMPLE
    engine: str = "auto"

    rules = (conventions.COUNTING,)

    def __post_init__(self) -> None:
        engine_named(self.engine)  # refuses an unknown one

    @cached_property
    def oracle(self) -> Engine:
        return engine_named(self.engine)(self.concepts)

    def scope(self, run: Run) -> Iterator[str]:
        yield from super().scope(run)
        yield from scope.of_labels(self.sample)

    def echo(self, run: Run) -> dict[str, object]:
        return super().echo(run) | {"sample": self.sample or None}
