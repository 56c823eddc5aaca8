"""The question of how many queries a user's own learner can be made to ask."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from verifier.equivalence.adversaries import AngluinAdversary, Turns, following, hardest_first, transcripts
from verifier.equivalence.game.queries import NEVER_IDENTIFIED
from verifier.equivalence.game.setting import NOTHING_TO_ASK, GameQuestion
from verifier.equivalence.game.turns import Membership, turn_records
from verifier.families.base import Representation
from verifier.formats.inputs import ClassLike, read_function
from verifier.model.bounds import UNBOUNDED, Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.errors import BadInput
from verifier.model.literals import rows_outside
from verifier.model.numbers import counted
from verifier.model.run import Run
from verifier.questions import conventions

History = list[tuple[str, int]]
"""The replies so far, in order: the name of a point, and the target's label there."""
UsersLearner = Callable[[History], ClassLike | Membership]


@dataclass(frozen=True, kw_only=True)
class Play(GameQuestion[Turns]):
    """The longest run of the learner: over all replies, or against the one `adversary`."""

    learner: UsersLearner
    adversary: AngluinAdversary | None
    max_queries: int
    max_replies: int

    rules = (conventions.QUERIES, conventions.COUNTING, conventions.HYPOTHESES)

    def __post_init__(self) -> None:
        super().__post_init__()
        if min(self.max_queries, self.max_replies) < 1:
            raise BadInput("max_queries and max_replies must be at least 1")

    def narrow(self, run: Run) -> Iterator[Result[Turns]]:
        board, adversary = self.game.board, self.adversary
        if adversary and (
            adversary.subclass.domain != self.concepts.domain or rows_outside(adversary.subclass, self.matrix)
        ):
            raise BadInput("the adversary was made for another class")
        if board.unaskable or not board.everything:
            yield Result.exactly(math.inf, Ground.WITNESS) if board.unaskable else Result.exactly(0, Ground.DEFINITION)
            return
        replies = hardest_first(self.game) if adversary is None else following(adversary)
        worst: Turns = ()
        for tried, transcript in enumerate(transcripts(board, self._ask, replies, self.max_queries), 1):
            if transcript[-1].reply is not None and len(transcript) == self.max_queries:
                yield Result(_asked(transcript), UNBOUNDED, transcript, stopped="max_queries was reached")
                return
            if transcript[-1].reply is None and len(transcript) > len(worst):
                yield Result(_asked(transcript), UNBOUNDED, worst := transcript)
            if tried > self.max_replies and worst:
                yield Result(_asked(worst), UNBOUNDED, worst, stopped="max_replies was reached")
                return
        yield Result(_asked(worst), Bound(_asked(worst).value, Ground.RUN if adversary else Ground.EXHAUSTION), worst)

    def _ask(self, before: Turns) -> Representation | int:
        domain = self.concepts.domain
        query = self.learner([(domain.name(t.reply >> 1), t.reply & 1) for t in before if t.reply is not None])
        if isinstance(query, Membership):
            if not self.membership:
                raise BadInput("the learner asks a membership query; allow them with membership=True")
            return domain.point(str(query.point))
        function = read_function(query, domain, "learner's query")
        if (hypothesis := self.hypothesis(function.table(domain))) is None:
            raise BadInput(
                f"the learner asks {function}, which is not among the hypotheses; widen them with hypotheses="
            )
        return hypothesis

    def headline(self, result: Result[Turns]) -> str:
        if result.found:
            queries = counted(int(result.lower.value), "queries")
            return f"The adversary makes the learner ask {'at least ' if result.value is None else ''}{queries}."
        if result.value is None:
            return "The learner has not been asked yet."
        return NEVER_IDENTIFIED if result.value else NOTHING_TO_ASK

    def details(self, result: Result[Turns]) -> Json:
        if not (transcript := result.found):
            return {"concept": self.concept(self.game.board.unaskable)} if result.value else {}
        final, rows = transcript[-1], turn_records(transcript, self.concepts.domain)
        return {"target": final.query if final.reply is None else self.concept(final.alive), "transcript": rows}

    def echo(self, run: Run) -> dict[str, object]:
        return super().echo(run) | {"adversary": "Angluin's" if self.adversary else "optimal"}


def _asked(transcript: Turns) -> Bound:
    """A run that has had no YES needs one more query."""
    return Bound(len(transcript) + (transcript[-1].reply is not None), Ground.RUN)
