"""A formula as the user wrote it: a straight-line program, so that no depth of nesting needs recursion."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from verifier.encodings.formula import constant
from verifier.encodings.points import OpenPoint
from verifier.families.base import Representation
from verifier.families.threshold.definition import Threshold
from verifier.model.domain import Cube, Domain
from verifier.model.run import tick

Operator = Literal["constant", "variable", "sign", "~", "&", "^", "|", "if"]


class Step(NamedTuple):
    """One operation of an expression."""

    operator: Operator
    arguments: tuple[int, ...]
    """A constant's value, a variable's number, the weights of a sign, or else the positions of earlier steps."""

    @property
    def inputs(self) -> tuple[int, ...]:
        return () if self.operator in ("constant", "variable", "sign") else self.arguments


@dataclass(frozen=True, repr=False)
class Expression(Representation):
    """Its value is that of the last step."""

    domain: Cube
    steps: tuple[Step, ...]
    text: str

    def label(self, point: int) -> bool:
        self.domain.check(point)
        n = self.domain.n
        return bool(self._run(1, lambda variable: point >> (n - variable) & 1, lambda vote: vote.label(point)))

    def table(self, domain: Domain) -> int:
        self.domain.check_table(domain)
        tables = self.domain.variable_tables
        return self._run(
            (1 << domain.width) - 1, lambda variable: tables[variable - 1], lambda vote: vote.table(domain)
        )

    def label_at(self, point: OpenPoint) -> int:
        gates, values = point.gates, list[int]()
        for step in self.steps:
            operands = [values[source] for source in step.inputs]
            match step.operator:
                case "constant":
                    value = constant(bool(step.arguments[0]))
                case "variable":
                    value = point.literals[step.arguments[0]]
                case "sign":
                    value = Threshold(self.domain, step.arguments).label_at(point)
                case "~":
                    value = -operands[0]
                case "&":
                    value = gates.all_of(operands)
                case "|":
                    value = gates.any_of(operands)
                case "^":
                    value = gates.xor(*operands)
                case "if":
                    value = gates.choose(*operands)
            values.append(value)
        return values[-1]

    def _run(self, true: int, variable: Callable[[int], int], sign: Callable[[Threshold], int]) -> int:
        last_use = {source: position for position, step in enumerate(self.steps) for source in step.inputs}
        values: dict[int, int] = {}
        for position, step in enumerate(self.steps):
            tick()
            match step.operator, [values[source] for source in step.inputs]:
                case "constant", _:
                    value = true * step.arguments[0]
                case "variable", _:
                    value = variable(step.arguments[0])
                case "sign", _:
                    unnamed = (0,) * (self.domain.n + 1 - len(step.arguments))
                    value = sign(Threshold(self.domain, step.arguments + unnamed))
                case "~", [operand]:
                    value = true ^ operand
                case "&", [left, right]:
                    value = left & right
                case "^", [left, right]:
                    value = left ^ right
                case "|", [left, right]:
                    value = left | right
                case "if", [condition, then, otherwise]:
                    value = condition & then | ~condition & otherwise
            values[position] = value
            for source in step.inputs:
                if last_use[source] == position:  # tables can take megabytes each
                    values.pop(source, None)
        return value

    def to_data(self) -> Any:
        return self.text

    def __str__(self) -> str:
        return f"formula:{self.text}"
