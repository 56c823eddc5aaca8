"""Broken ways to grow n are refuted."""

from itertools import count

import pytest

from tests.statements.trying import failure, named, outcome, written
from verifier.equivalence import figure_one, paper
from verifier.equivalence.figure_one import Halt
from verifier.equivalence.wrapper import Learner
from verifier.statements.gavalda.support.machine import LearnerParts


class Skips(Learner):
    def oracles(self, stage, longest=0):
        return super().oracles(stage.resized(stage.size_bound + 1), longest)


class StopsGrowing(Learner):
    def _can_grow(self, size, outcome):
        return False


class NeverGrows(Learner):
    def oracles(self, stage, longest=0):
        return super().oracles(stage.resized(stage.least_size), longest)

    def _can_grow(self, size, outcome):
        return True


class Resets(Learner):
    def learn(self, teacher):
        for size in count(self.concepts.least_size):
            outcome = yield from figure_one.run(self.oracles(self.concepts.resized(size)), teacher)
            if outcome.halt is Halt.LEARNED:
                return outcome


@pytest.mark.parametrize(
    ("broken", "expected"),
    [
        ({"runs": paper.runs_as_printed}, "goes on past"),
        ({"runs": lambda languages: iter([])}, "stops without the target"),
        ({"construction": LearnerParts(absorb=paper.absorb_as_printed)}, "for ever"),
        ({"learner": Skips}, "reaches size"),
        ({"learner": StopsGrowing}, "stops without the target"),
        ({"learner": NeverGrows}, "more than"),
        ({"learner": Resets}, "twice"),
    ],
)
def test_a_broken_wrapper_is_refuted(broken, expected):
    instances = named("conjunction:n=2", "three languages", "singletons of up to 2 bits", "languages that part late")
    assert expected in failure("gavalda/wrapper", instances, **broken)


def test_a_wrapper_that_grows_slowly_is_refuted():
    def slowly(languages):
        return (run._replace(n=(run.n + 1) // 2) for run in paper.runs(languages))

    assert "more than max" in failure("gavalda/wrapper", named("singletons of up to 2 bits"), runs=slowly)


@pytest.mark.slow
def test_the_wrapper_on_automata_with_two_letters(tmp_path):
    assert outcome("gavalda/wrapper", written(tmp_path, 'class = "dfa:states=2"')).verdict == "holds"
