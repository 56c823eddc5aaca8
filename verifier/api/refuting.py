"""Searching among all small classes: for a counterexample, or for an example."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from verifier.api.arguments import checked
from verifier.conjectures.candidates import Candidate
from verifier.conjectures.refuting import Refute
from verifier.formats.writing import PathLike
from verifier.model.memory import Size
from verifier.model.run import Run
from verifier.questions.answer import Answer
from verifier.questions.settling import settle


@checked
def refute(
    claim: str | Callable[[Candidate], Any],
    points: int,
    *,
    zoo: bool = False,
    first: bool = False,
    symmetry: str | None = None,
    group: str | None = None,
    inequalities: bool = True,
    effort: int = 1,
    jobs: int | None = None,
    scheduler: str | None = None,
    resume: PathLike | None = None,
    certificate: PathLike | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    memory_limit: Size | None = None,
) -> Answer:
    """A smallest class on at most `points` points on which the claim fails: fewest points, then fewest concepts.

    A callable gets rows of 0 and 1, with each parameter as an attribute. If it reads more than its length and the
    invariant parameters, every class is tried, unless you name a `symmetry` that it respects: "full", "permutations"
    or "flips". With `inequalities` false, no proved inequality between parameters stands in for a search. With a
    `group`, as in `find`, only the classes that it keeps are tried.

    >>> refute("vc == littlestone", points=4).counterexample
    ('000', '001', '100', '110')
    >>> refute(lambda c: 2**c.vc <= len(c), points=3).verdict
    'holds'
    """
    run = Run.start(time_limit, memory_limit, effort=effort, least_effort=1, seed=seed, jobs=jobs, scheduler=scheduler)
    return settle(
        Refute(claim, points, zoo, first, symmetry, resume, inequalities, group), run, certificate=certificate
    )


@checked
def find(
    condition: str | Callable[[Candidate], Any],
    points: int,
    *,
    maximize: str | None = None,
    minimize: str | None = None,
    group: str | None = None,
    zoo: bool = False,
    first: bool = False,
    symmetry: str | None = None,
    inequalities: bool = True,
    effort: int = 1,
    jobs: int | None = None,
    scheduler: str | None = None,
    resume: PathLike | None = None,
    certificate: PathLike | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    memory_limit: Size | None = None,
) -> Answer:
    """A class on at most `points` points that meets the condition, which is written as a claim of `refute`.

    `found` is True, False if there is provably none, or None. With an expression to `maximize` or `minimize`, the
    value is its extreme over those classes. A `group`, such as "cyclic" or "(1 2 3); (1 -1)", leaves only the classes
    on exactly `points` points that it keeps, and then `found` is never False.

    >>> find("littlestone > vc", points=4).example
    ('000', '001', '100', '110')
    >>> int(find("vc == 1", points=4, maximize="size").value)
    5
    """
    from verifier.conjectures.finding import Find

    run = Run.start(time_limit, memory_limit, effort=effort, least_effort=1, seed=seed, jobs=jobs, scheduler=scheduler)
    question = Find(condition, points, zoo, first, symmetry, resume, inequalities, group, maximize, minimize)
    return settle(question, run, certificate=certificate)
