"""What the way in which a function is written tells of it: the inputs that it names, and its terms."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from verifier.encodings.formula import signed
from verifier.families.base import Representation
from verifier.families.expression import Expression, Step
from verifier.families.normal_form import NormalForm
from verifier.families.terms import Term
from verifier.model.domain import Cube
from verifier.model.run import ticking

_MOST_MULTIPLIED_TERMS = 256


def named_inputs(function: Representation) -> set[int] | None:
    """The variables that a formula names. None for a function that is written in another way."""
    if isinstance(function, NormalForm):
        return {abs(literal) for term in function.terms for literal in term}
    if not isinstance(function, Expression):
        return None
    named = {step.arguments[0] for step in function.steps if step.operator == "variable"}
    votes = (step.arguments for step in function.steps if step.operator == "sign")
    return named.union(*({x for x, weight in enumerate(weights) if weight} for weights in votes)) - {0}


def on_inputs(formula: Representation, inputs: Sequence[int]) -> Representation:
    """The formula with these inputs, which include all that it names, as x1, x2, ... It is only fit to evaluate."""
    cube, numbers = Cube(len(inputs)), {x: number for number, x in enumerate(inputs, 1)}
    if isinstance(formula, NormalForm):
        terms = tuple(tuple(signed(numbers[abs(x)], x > 0) for x in term) for term in formula.terms)
        return NormalForm(cube, terms, formula.forced)
    assert isinstance(formula, Expression)

    def renumbered(step: Step) -> Step:
        if step.operator == "sign":
            return Step("sign", tuple(step.arguments[x] if x < len(step.arguments) else 0 for x in (0, *inputs)))
        return Step("variable", (numbers[step.arguments[0]],)) if step.operator == "variable" else step

    return replace(formula, domain=cube, steps=tuple(map(renumbered, formula.steps)))


def forcing_terms(function: Representation, label: bool) -> Sequence[Term] | None:
    """Terms that hold just where a formula has this label: its own, or a few that come of multiplying out."""
    if isinstance(function, NormalForm):
        return function.terms if function.forced == label else None
    if not isinstance(function, Expression):
        return None
    last_use = {source: position for position, step in enumerate(function.steps) for source in step.inputs}
    forms: dict[int, tuple[list[Term] | None, list[Term] | None]] = {}  # for the labels 0 and 1
    for position, step in ticking(enumerate(function.steps)):
        match step.operator, [forms[source] for source in step.inputs]:
            case "constant", _:
                forms[position] = ([], [()]) if step.arguments[0] else ([()], [])
            case "variable", _:
                forms[position] = [(-step.arguments[0],)], [step.arguments]
            case "~", [(false, true)]:
                forms[position] = true, false
            case "&", [left, right]:
                forms[position] = _either(left[0], right[0]), _both(left[1], right[1])
            case "|", [left, right]:
                forms[position] = _both(left[0], right[0]), _either(left[1], right[1])
            case "if", [(no, yes), then, otherwise]:
                false, true = (_either(_both(yes, then[side]), _both(no, otherwise[side])) for side in (0, 1))
                forms[position] = false, true
            case _:
                forms[position] = None, None
        for source in step.inputs:
            if last_use[source] == position:
                forms.pop(source, None)
    return forms[len(function.steps) - 1][label]


def _either(these: list[Term] | None, those: list[Term] | None) -> list[Term] | None:
    return None if these is None or those is None else list(dict.fromkeys(these + those))


def _both(these: list[Term] | None, those: list[Term] | None) -> list[Term] | None:
    if these is None or those is None or len(these) * len(those) > _MOST_MULTIPLIED_TERMS:
        return None
    return [tuple(dict.fromkeys(this + that)) for this in these for that in those]
