"""Functions that are decision lists of single literals, recognised from their shape and without a table."""

from __future__ import annotations

from collections.abc import Iterable

from verifier.families.base import Representation
from verifier.families.decision_list import DecisionList, Rule
from verifier.families.expression import Expression
from verifier.families.normal_form import NormalForm
from verifier.model.domain import Cube
from verifier.model.run import tick


def literal_list(function: Representation) -> DecisionList | None:
    """A list with the function's labels, no variable twice, and a last rule that differs from the default.

    None does not mean that there is no such list.
    """
    match function:
        case Expression():
            return _from_steps(function)
        case DecisionList(cube, rules, default) if all(len(term) == 1 for term, _ in rules):
            return _shortened(cube, rules, default)
        case NormalForm(cube, [term], forced):
            return _shortened(cube, tuple(((-literal,), not forced) for literal in term), forced)
        case NormalForm(cube, terms, forced):
            return literal_list(DecisionList(cube, tuple((term, forced) for term in terms), not forced))
    return None


def _from_steps(formula: Expression) -> DecisionList | None:
    cube = formula.domain
    false, true = (DecisionList(cube, (), label) for label in (False, True))
    last_use = {source: position for position, step in enumerate(formula.steps) for source in step.inputs}
    lists: dict[int, DecisionList] = {}
    found: DecisionList | None = None
    for position, step in enumerate(formula.steps):
        tick()
        match step.operator, [lists[source] for source in step.inputs]:
            case "constant", _:
                found = true if step.arguments[0] else false
            case "variable", _:
                found = DecisionList(cube, ((step.arguments, True),), False)
            case "~", [operand]:
                found = _choice(operand, false, true)
            case "&", [left, right]:
                found = _choice(left, right, false) or _choice(right, left, false)
            case "|", [left, right]:
                found = _choice(left, true, right) or _choice(right, true, left)
            case "if", [condition, then, otherwise]:
                found = _choice(condition, then, otherwise)
            case _:
                found = None
        if found is None:
            return None
        lists[position] = found
        for source in step.inputs:
            if last_use[source] == position:
                lists.pop(source, None)
    return found


def _choice(condition: DecisionList, then: DecisionList, otherwise: DecisionList) -> DecisionList | None:
    """It is a list if every rule of the condition leads to a constant."""
    branches = {True: then, False: otherwise}
    rules, default = condition.rules, condition.default
    if len(rules) == 1 and branches[not default].rules:
        (literal,), label = rules[0]
        rules, default = (((-literal,), default),), label
    if any(branches[label].rules for _, label in rules):
        return None
    first = [(term, branches[label].default) for term, label in rules]
    return _shortened(condition.domain, [*first, *branches[default].rules], branches[default].default)


def _shortened(cube: Cube, rules: Iterable[Rule], default: bool) -> DecisionList:
    kept: dict[int, Rule] = {}
    for rule in rules:
        (literal,), label = rule
        if -literal in kept:  # it holds at every point that gets this far
            default = label
            break
        kept.setdefault(literal, rule)
    needed = list(kept.values())
    while needed and needed[-1][1] == default:
        needed.pop()
    return DecisionList(cube, tuple(needed), default)
