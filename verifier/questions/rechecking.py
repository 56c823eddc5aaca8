"""The question of what a certificate proves."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from verifier.certificates.checking import check, current
from verifier.certificates.trust import measuring
from verifier.checker.audit import THE_VALUE, Audit, Bounds
from verifier.checker.certificate import read_file, rule_for, verify
from verifier.checker.limits import RECHECK_SECONDS
from verifier.formats import ledger
from verifier.formats.proofs import write_refutation
from verifier.formats.writing import PathLike, check_writable, make_folder, writing
from verifier.model.bounds import Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.errors import OutOfTime, Rejected, TooLarge
from verifier.model.numbers import counted
from verifier.model.run import Run
from verifier.present.parts import Details, Part, parts_of, without
from verifier.present.wording import amount, listed
from verifier.questions.question import Question


@dataclass(frozen=True)
class Accepted:
    """What an accepted certificate is about, what its check rested on, and the files that were exported from it."""

    kind: str
    question: Json
    values: dict[str, Bounds]
    """Those with names."""
    modules: dict[str, int]
    """The lines of each module that was trusted."""
    worked_out: tuple[str, ...]
    theorems: tuple[str, ...]
    not_shown: tuple[str, ...]
    exported: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Recheck(Question[Accepted | str]):
    """The bounds that the file proves. What is found is what it proves them of, or why it is rejected."""

    file: PathLike
    export: PathLike | None = None
    """A folder for check.py, whole and cut down, and for the formula and the proof of each refutation."""
    limited: bool = True
    """Whether to refuse a check that takes longer than the size of the file explains."""

    def narrow(self, run: Run) -> Iterator[Result[Accepted | str]]:
        ledger.note_input(self.file)
        original, size = read_file(Path(self.file))
        if self.export is not None:
            make_folder(self.export)
            check_writable(Path(self.export, "check.py"))
        try:
            with _in_time_for(size, run) if self.limited else nullcontext():
                stored = current(original)
                with measuring() as trust:
                    audit = check(stored)
        except Rejected as error:
            yield Result.without_value(str(error), no=True)
            return
        trust.rules += [verify, *map(rule_for, {stored["kind"], *audit.kinds})]
        named = {name: bounds for name, bounds in audit.claims.items() if name != THE_VALUE}
        remarks = tuple(audit.worked_out), tuple(audit.theorems), tuple(audit.not_shown)
        found = Accepted(stored["kind"], stored["question"], named, trust.modules(), *remarks)
        result: Result[Accepted | str] = Result.without_value(found)
        if claim := audit.claims.get(THE_VALUE):
            result = Result(Bound(claim.lower, Ground.CERTIFICATE), Bound(claim.upper, Ground.CERTIFICATE), found)
        if any(lower != upper for lower, upper in named.values()):
            result = replace(result, verdict="unknown")
        yield result
        if self.export is not None:
            for files in self._exports(Path(self.export), audit, stored, found.modules, stored is not original):
                found = replace(found, exported=(*found.exported, *files))
                yield replace(result, found=found)

    def _exports(
        self, folder: Path, audit: Audit, stored: Json, trusted: Collection[str], is_converted: bool
    ) -> Iterator[list[Path]]:
        from verifier.certificates.exporting import checker_source, cut_down_source

        def written(name: str, text: str) -> list[Path]:
            with writing(folder / name) as stream:
                stream.write(text)
            return [folder / name]

        yield written("check.py", checker_source())
        if is_converted:
            yield written(f"{Path(self.file).stem}-format-2.json", json.dumps(stored) + "\n")
        if all(module.startswith("checker.") for module in trusted):
            yield written(f"check-{Path(self.file).stem}.py", cut_down_source(stored))
        for name, clauses, proof in audit.refutations:
            yield write_refutation(folder / name, clauses, proof)

    def headline(self, result: Result[Accepted | str]) -> str:
        if not isinstance(found := result.found, Accepted):
            return "The certificate is not checked yet." if found is None else f"The certificate is rejected: {found}."
        if result.has_value:
            value = amount(result.lower.value, result.upper.value)
            return f"The certificate is accepted: {_subject(found)} is {value}."
        if (found.kind, *found.values) in (("refute", "refuted"), ("find", "found")):
            ((lower, upper),) = found.values.values()
            if lower == upper:
                sought = "refutes its claim" if found.kind == "refute" else "meets its condition"
                scope = f"on at most {counted(found.question['points'], 'points')}"
                return f"The certificate is accepted: {'a' if lower else 'no'} class {scope} {sought}."
        exact, count = sum(lower == upper for lower, upper in found.values.values()), len(found.values)
        bounded = [f"bounds on {counted(count - exact, 'values')}"] if exact < count else []
        proved = listed([*([counted(exact, "exact values")] if exact or not bounded else []), *bounded])
        return f"The certificate is accepted: it proves {proved}."

    def details(self, result: Result[Accepted | str]) -> Json:
        if not isinstance(found := result.found, Accepted):
            return {"accepted": None if found is None else False}
        values = {name: bounds._asdict() for name, bounds in found.values.items()}
        return {
            "accepted": True,
            "kind": found.kind,
            "certified_question": found.question,
            **({"values": values} if values else {}),
            "trusted": {"lines": sum(found.modules.values()), "modules": found.modules},
            "worked_out_again": found.worked_out,
            "theorems": found.theorems,
            "not_shown": found.not_shown,
            "exported": found.exported,
        }

    def layout(self, details: Details) -> Iterator[Part]:
        shown = dict(without(details, "trusted"))
        if "values" in details:
            shown["values"] = {name: amount(each["lower"], each["upper"]) for name, each in details["values"].items()}
        asked = {key: part for key, part in details.get("certified_question", {}).items() if part is not None}
        if states := asked.get("states"):  # too long to read here
            asked["states"] = f"{len(states):,}, listed in the file"
        if asked:
            shown["certified_question"] = asked
        if trusted := details.get("trusted"):
            modules = trusted["modules"]
            beyond = [name for name in modules if not name.startswith("checker.")]
            which = f"the checker, and {', '.join(beyond)}" if beyond else "the checker alone"
            shown["trusted"] = f"{trusted['lines']:,} lines in {len(modules)} modules: {which}"
        return parts_of(shown | {key: "; ".join(details[key]) for key in _REMARKS if details.get(key)})

    def echo(self, run: Run) -> dict[str, object]:
        return {"file": self.file}


_VALUES = {
    "consistent": "the size of the concept that fits",
    "count": "the number of concepts",
    "csq-dim": "the CSQ dimension",
    "evolve": "the worst chance of success",
    "fingerprint": "the best share",
    "margin": "the margin",
    "queries": "the number of queries that the best learner needs",
    "run": "the number of queries in the run",
    "sign-rank": "the sign-rank",
    "smallest": "the least size that fits",
    "threshold-degree": "the threshold degree",
    "tradeoff": "the least d·|S|",
    "weight": "the weight",
    "worst-run": "the number of queries in the worst run",
    "worst-subclass": "the best share in the worst subclass",
}
"""What the value of each kind of certificate is."""
_REMARKS = ("worked_out_again", "theorems", "not_shown")


def _subject(found: Accepted) -> str:
    """What the certificate's one value is."""
    for key, extreme in ("maximize", "largest"), ("minimize", "least"):
        if expression := found.question.get(key):
            classes = f"the classes on at most {counted(found.question['points'], 'points')} that meet its condition"
            return f"the {extreme} value of {expression} over {classes}"
    return _VALUES.get(found.kind, f"the value for {found.kind}")


@contextmanager
def _in_time_for(file_bytes: int, run: Run) -> Iterator[None]:
    """Refuse a check that takes far longer than a file of this size explains."""
    seconds = RECHECK_SECONDS.value * (1 + file_bytes // 10**6)
    try:
        with run.within(seconds).active():
            yield
    except OutOfTime:
        run.tick()  # a time limit of the caller's own is no refusal
        raise TooLarge(
            f"checking this certificate takes more than the limit of {seconds:,} seconds; "
            f"give a longer --time-limit, or raise {RECHECK_SECONDS.variable}"
        ) from None
