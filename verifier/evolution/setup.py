"""From the options of `evolve` to an experiment."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from typing import Any

from verifier.evolution.distributions.learners import Oblivious, named_for_all
from verifier.evolution.landscape import Landscape
from verifier.evolution.pipeline import compile_learner
from verifier.evolution.recipe import Recipe
from verifier.evolution.sampling import SampledFitness
from verifier.evolution.selection import EXACT, AdversarialFitness, Fitness
from verifier.evolution.valiant import Swapping
from verifier.evolution.written import Written, read_landscape
from verifier.families.base import ConceptClass
from verifier.formats.strings import cube_beside
from verifier.model.distribution import Distribution
from verifier.model.errors import BadInput, unknown_name
from verifier.model.logarithms import ceil_log2
from verifier.model.numbers import Rational, exact, show
from verifier.statistical.learners import learner_for
from verifier.statistical.protocol import Learner

LandscapeLike = str | os.PathLike[str] | Mapping[str, Any] | Landscape
LearnerLike = str | Learner | Callable[[Fraction], Learner]

_FITNESSES = "exact", "adversarial", "sampled"


def source_name(source: object) -> str | None:
    """How an answer names what a user gave as text, as a path or as an object. None if nothing was given."""
    if source is None:
        return None
    return os.fspath(source) if isinstance(source, str | os.PathLike) else f"a Python {type(source).__name__}"


def at_least(given: int, least: int, what: str) -> int:
    """The number `given` for the option `what`, which is refused if it is below `least`."""
    if given < least:
        raise BadInput(f"{what} must be a whole number, {least} or more, not {given!r:.40}")
    return given


def given_landscape(source: LandscapeLike, concepts: ConceptClass, epsilon: Fraction) -> Landscape:
    """The landscape that an object, a dictionary, a TOML file or "valiant" stands for, on the class's points."""
    if isinstance(source, Landscape):
        _check_start(source)
        return source
    if isinstance(source, Mapping):
        return Written(source, concepts.domain.width)
    if source == "valiant":
        if (cube := cube_beside(concepts.domain)) is None:
            raise BadInput(f"Valiant's algorithm works on the cube, and the class is on {concepts.domain}")
        return Swapping(cube, epsilon)
    return read_landscape(os.fspath(source), concepts.domain.width)


def compiled_landscape(
    source: LearnerLike | None,
    concepts: ConceptClass,
    distribution: Distribution | None,
    epsilon: Fraction,
    *,
    restarts: bool,
) -> Landscape:
    """N(A) for a learner, its name, a function from ε to one, or by default the family's learner.

    With `restarts` it evolves from every state. Off the cube, n is the number of bits that name a point. With no
    `distribution` it is one algorithm for all of them, and a learner that needs to know the distribution is refused.
    """
    points = concepts.domain.width
    recipe = Recipe(max(1, ceil_log2(points)), epsilon, restarts)
    if source is None or isinstance(source, str):
        if distribution is None:
            learner = named_for_all(concepts, recipe.accuracy, source)
        else:
            learner = learner_for(concepts, distribution, recipe.accuracy, source)
    else:
        learner = source(recipe.accuracy) if callable(source) and not isinstance(source, Learner) else source
    if not isinstance(learner, Learner):
        raise BadInput(f"a learner is a name, a Learner, or a function from ε to one, not {learner!r:.40}")
    _check_start(learner)
    if distribution is None:
        learner, distribution = Oblivious(learner), Distribution.uniform(points)  # which is then never consulted
    return compile_learner(learner, distribution, points, recipe)


def _check_start(algorithm: Landscape | Learner) -> None:
    if not hasattr(algorithm, "start"):
        raise BadInput(f"{type(algorithm).__name__} needs the attribute `start`, its first state")


def read_starts(start: str | None, landscape: Landscape) -> tuple[Hashable, ...] | None:
    """The state that `start` names, for `Experiment.starts`. None for the landscape's start, and for "any"."""
    if start is None or start == "any":
        return None
    if not isinstance(landscape, Written):
        raise BadInput(f"the start must be 'any', or a state of a landscape file, not {start!r:.40}")
    return (landscape.named(start, "start"),)


def fitness_name(given: str | None, *, sampled: bool, adversarial: bool) -> str:
    """The kind of fitness: the one `given`, or else the one that the other options imply.

    `sampled` and `adversarial` say whether there is an option that only that kind takes.
    """
    name = given or ("sampled" if sampled else "adversarial" if adversarial else "exact")
    if name not in _FITNESSES:
        raise unknown_name("fitness", str(name), _FITNESSES)
    if sampled and name != "sampled":
        raise BadInput(f"samples and simulation go with sampled fitness, not {name}")
    if adversarial and name != "adversarial":
        raise BadInput(f"an error goes with adversarial fitness, not {name}")
    return name


def read_fitness(name: str, samples: int | None, error: Rational | None, landscape: Landscape) -> Fitness:
    """The fitness of this name. The landscape supplies `samples` or `error` where they are None."""
    if name == "exact":
        return EXACT
    if name == "sampled":
        return SampledFitness(at_least(default_of(landscape, "samples") if samples is None else samples, 1, "samples"))
    if error is None:
        return AdversarialFitness(default_of(landscape, "error"), strict=True)
    if (allowed := exact(error, "the error")) < 0:
        raise BadInput(f"the error must be 0 or more, not {show(allowed):.40}")
    return AdversarialFitness(allowed)


def default_of(landscape: Landscape, option: str) -> Any:
    """The landscape's default for "generations", "samples" or "error". It is bad input if there is none."""
    if landscape.needs is None:
        raise BadInput(f"this landscape has no construction to set a default, so give --{option}")
    return getattr(landscape.needs, option)
