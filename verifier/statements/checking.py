"""The question of whether statements of the papers hold on some instances."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import cloudpickle

from verifier.formats.writing import PathLike
from verifier.model.bounds import Result, Verdict
from verifier.model.data import Json
from verifier.model.errors import BadInput
from verifier.model.run import Run
from verifier.present.escaping import printable
from verifier.present.parts import Details, Paragraph, Part, parts_of, table, without
from verifier.present.wording import listed, shortened
from verifier.questions import conventions
from verifier.questions.question import Question
from verifier.solvers.workers import ordered_map
from verifier.statements.catalogue import catalogue, select
from verifier.statements.instances import read_instances, shipped_instances
from verifier.statements.statement import Finding, Instance, Options, Statement, examine

Findings = tuple[Finding, ...]

_MANY_STATEMENTS = 10
"""So many take seconds on the shipped instances."""


@dataclass(frozen=True)
class Check(Question[Findings]):
    """Whether each statement holds in every case that the instances give."""

    ids: tuple[str, ...] = ()
    """Statements or papers. With none, every statement that applies."""
    file: PathLike | None = None
    """The instances. None is those that are shipped."""
    as_printed: bool = False
    thorough: bool = False

    essential = ("checks",)

    @cached_property
    def instances(self) -> list[Instance]:
        instances = shipped_instances() if self.file is None else read_instances(Path(self.file))
        return [instance for instance in instances if self.thorough or not instance.thorough]

    @cached_property
    def statements(self) -> list[Statement]:
        statements, instances = select(self.ids), self.instances
        if not self.ids:
            statements = [each for each in catalogue() if self.file is None or any(map(each.covers, instances))]
        if not statements:
            raise BadInput(f"no statement applies to {self.file}")
        return list(statements)

    @property
    def unknown(self) -> Result[Findings]:
        return _judged(tuple(map(Finding, self.statements)))

    def narrow(self, run: Run) -> Iterator[Result[Findings]]:
        findings = list(map(Finding, self.statements))
        work = _Examiner(self.instances, Options(self.as_printed, run.seed))
        groups: dict[str, list[tuple[int, Statement]]] = {}
        for position, statement in enumerate(self.statements):
            groups.setdefault(statement.shares or statement.id, []).append((position, statement))
        # Statements that share their work make the longest tasks, so they start as soon as there are workers.
        first, *others = groups.values()
        tasks = [first, *sorted(others, key=len, reverse=True)]
        for steps in ordered_map(work, tasks, long=self.file is None and len(self.statements) >= _MANY_STATEMENTS):
            for position, finding in steps:
                findings[position] = finding
                yield _judged(tuple(findings))

    def headline(self, result: Result[Findings]) -> str:
        findings = result.found or ()
        single = len(findings) == 1
        states = {"holds": "on every case tried", "refuted": "refuted", "unknown": "undecided"}
        clauses = []
        for verdict, state in states.items():
            if count := sum(finding.verdict == verdict for finding in findings):
                verb = ("holds", "hold") if verdict == "holds" else ("is", "are")
                every = {1: "The statement", 2: "Both statements"}.get(count, f"All {count} statements")
                subject = every if count == len(findings) else count
                clauses.append(f"{subject} {verb[count > 1]} {state}")
        sentence = f"{clauses[0]}." if len(clauses) == 1 else f"Of {len(findings)} statements, {listed(clauses)}."
        held = [finding.statement for finding in findings if finding.verdict == "holds"]
        caveats = {
            "what holds is the repaired form, not the printed one": sum(
                statement.erratum is not None and not self.as_printed for statement in held
            ),
            "only a finite ingredient was checked": sum(statement.asymptotic for statement in held),
            "the instances are too small to meet the premise": sum(each.unmet_premise is not None for each in held),
        }
        for caveat, count in caveats.items():
            if count:
                sentence += f" {caveat.capitalize()}." if single else f" For {count} of them, {caveat}."
        return sentence

    def scope(self, run: Run) -> Iterator[str]:
        if self.as_printed:
            yield "The text is taken as printed."
        if self.file is not None:
            yield f"The instances are those of {shortened(self.file)}."

    def details(self, result: Result[Findings]) -> Json:
        return {"checks": [finding.to_data() for finding in result.found or ()]}

    def layout(self, details: Details) -> Iterator[Part]:
        checks = details["checks"]
        records = [
            {
                "statement": check["id"],
                "what was checked": check["checked"] + (" *" if check["asymptotic"] else ""),
                "cases": check["cases"],
                "verdict": check["verdict"],
            }
            for check in checks
        ]
        yield table("", records)
        if any(check["asymptotic"] for check in checks):
            yield Paragraph(
                "* The statement is asymptotic, so no finite run decides it. This is its finite ingredient."
            )
        for check in checks:
            if check["unmet_premise"] and check["cases"]:
                yield Paragraph(f"The premise of {check['id']} is not met: {check['unmet_premise']}.")
        for check in checks:
            if witness := check["witness"]:
                failure = printable(f"{check['id']} is refuted: {witness['failure']}.")
                yield Paragraph(failure, list(parts_of(without(witness, "failure"))))
            elif check["reason"] and "stopped" not in details:
                yield Paragraph(printable(f"{check['id']} is unknown: {check['reason']}."))
        yield from parts_of(without(details, "checks"))

    def echo(self, run: Run) -> dict[str, object]:
        return {
            "statements": " ".join(self.ids) or "all",
            "instances": self.file or "those shipped",
            "thorough": self.thorough or None,
            "form": "as printed" if self.as_printed else "repaired",
            "seed": run.seed,
        }

    def conventions(self, result: Result[Findings]) -> tuple[str, ...]:
        return conventions.QUERIES, conventions.COUNTING


class _Examiner:
    """Tries statements on the instances. A worker gets them as they were read, without what checks have cached."""

    def __init__(self, instances: list[Instance], options: Options) -> None:
        self._instances, self._options = instances, options
        self._as_read = cloudpickle.dumps(instances)

    def __call__(self, group: list[tuple[int, Statement]]) -> Iterator[tuple[int, Finding]]:
        for position, statement in group:
            for finding in examine(statement, self._instances, self._options):
                yield position, finding

    def __reduce__(self) -> tuple[Any, ...]:
        return _Examiner, (cloudpickle.loads(self._as_read), self._options)


def _judged(findings: Findings) -> Result[Findings]:
    verdicts = {finding.verdict for finding in findings}
    verdict: Verdict = "refuted" if "refuted" in verdicts else "unknown" if "unknown" in verdicts else "holds"
    return Result.without_value(findings, verdict=verdict)
