"""How far a search has come, and the checkpoint file that keeps it."""

from __future__ import annotations

import hashlib
import json
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from verifier.conjectures.code_digest import CodeDigest, users_files
from verifier.conjectures.judges import FUNCTION, pickled
from verifier.conjectures.rows import Rows
from verifier.conjectures.spot_checks import Sample
from verifier.formats.writing import PathLike, check_writable, writing
from verifier.model.data import Json
from verifier.model.errors import BadInput

_KIND, _FORMAT = "refute checkpoint", 2
SECONDS_BETWEEN_SAVES = 1
"""How often a running search writes its checkpoint."""
_MOST_BYTES = 2**26
"""Far more than any checkpoint has."""

Task = tuple[str, str | int]
"""A kind of work, with a cube or with the number to start from."""


@dataclass(frozen=True)
class Progress:
    """How far a search has come. It is all that a checkpoint needs to go on."""

    swept: int = 0
    """Every class on at most this many points has been tried."""
    after: int = 0
    """The last mask tried on one point more."""
    covered: int = 0
    """The sizes of the orbits up to that one, added up."""
    examined: tuple[int, ...] = ()
    walks: int = 0
    sampled: int = 0
    skipped: int = 0
    undecided: int = 0
    first_undecided: Rows = ()
    counterexample: Rows = ()
    found_by: str = ""
    symmetry_dropped: bool = False
    """Whether the sweep began again with no symmetry, since the claim read more than invariant parameters."""
    sample: Sample = ()
    """Some swept classes with their outcomes, if the claim runs the user's code."""
    excluded: int = 0
    """The solver has left no counterexample on at most this many points."""
    maybe_skipped: bool = False
    """Whether the claim may be undefined on some of the classes that it covered."""
    cubes: tuple[str, ...] = ()
    """What is still open on one point more, once the solver has had a glance at it."""
    formula: str = ""
    """The digest of the formula that the cubes belong to."""
    exclusion_ended: bool = False
    """Whether the solver cannot go on, since the formula is too large or a class is undecided."""
    units: int = 0
    agenda: tuple[Task, ...] = ()
    """The tasks that are left of the current round."""
    groups: int = 0
    constructions: int = 0
    """These two say where the next task starts. The next four count what was really tried."""
    constructions_tried: int = 0
    groups_tried: int = 0
    groups_excluded: int = 0
    """Those that keep no counterexample."""
    groups_too_large: int = 0
    record: Rows = ()
    """In a search for an extreme, the best class so far. All else here is about beating it."""
    record_found_by: str = ""

    @property
    def complete(self) -> int:
        """The most points up to which every class has been tried or excluded."""
        return max(self.swept, self.excluded)

    @property
    def settled(self) -> int:
        """The same, but short of any class that the sweep left undecided."""
        points = len(self.first_undecided[0]) if self.first_undecided else 0
        return min(self.complete, points - 1) if 0 < points <= self.swept else self.complete


class Checkpoint:
    """The file is replaced only while it holds what this object last read or wrote."""

    def __init__(self, path: PathLike, question: Json, users_code: Mapping[str, object]) -> None:
        check_writable(path)
        self._name, self._path = str(path), Path(path).absolute()  # a claim may change the working folder
        self._question, self._users_code, self._digests = question, users_code, CodeDigest()
        self._code = {name: [self._digests.of(code)] for name, code in users_code.items()}
        """For each part, its digest before the first run, and then its digest after the latest."""
        self._expected: list[bytes | None] = [None]
        self._saved_at = time.monotonic()
        self.trouble: str | None = None
        """Why the latest save failed. That never ends a search, whose answer would be lost as well."""

    def load(self) -> Progress:
        content = self._content()
        self._expected = [content]
        if content is None:
            return Progress()
        try:
            data = json.loads(content)
        except (ValueError, RecursionError):
            data = None
        if not isinstance(data, dict) or data.get("kind") != _KIND:
            raise self._error("it is not a checkpoint; name a file that does not exist yet")
        if data.get("format") not in (1, _FORMAT):
            raise self._error(f"the checkpoint has format {data.get('format')}, and this release reads 1 and {_FORMAT}")
        if data.pop("sha256", None) != _digest(data):
            raise self._error("the checkpoint is damaged")
        if self._code and "code" not in data:
            self._migrate(data)
        for key, wanted in self._question.items():
            if (made_for := data["question"].get(key, wanted)) != wanted:
                raise self._error(f"the checkpoint was made for another {key}: {made_for}, not {wanted}")
        for name, digests in data.get("code", {}).items():
            if name not in self._code or self._code[name][0] not in digests:
                raise self._error(
                    f"the checkpoint was made for another claim: {name}, or code or data that it uses, has changed; "
                    "undo that, or name a new file"
                )
            self._code[name] = digests
        fields: Json = {key: tuple(part) if isinstance(part, list) else part for key, part in data["progress"].items()}
        for key in ("sample", "agenda"):  # all that format 1 lacks starts from nothing
            fields[key] = tuple(map(tuple, fields.get(key, ())))
        return Progress(**fields)

    def _migrate(self, data: Json) -> None:
        """Release 0.1.0 kept no digest. It knew a function by its pickle, and dates stand in for the rest."""
        files = users_files(list(self._users_code.values()))
        if (function := self._users_code.get(FUNCTION)) is not None:
            pickle = pickled((function, getattr(function, "__code__", None)))
            if data["question"]["claim"] == hashlib.sha256(pickle).hexdigest():
                data["question"]["claim"] = self._question["claim"]
        if self._users_code.keys() - {FUNCTION}:
            files.append(getattr(sys.modules["__main__"], "__file__", ""))
        for file in map(Path, files):
            if file.is_file() and file.stat().st_mtime > self._path.stat().st_mtime:
                raise self._error(
                    f"{file} is newer than the checkpoint, which has no digest of it; "
                    "name a new file, or touch the checkpoint if the code is the same"
                )

    def save_if_due(self, progress: Progress) -> None:
        if time.monotonic() > self._saved_at + SECONDS_BETWEEN_SAVES:
            self._save(progress)

    def close(self, progress: Progress) -> None:
        """Save, and note the state in which the run left the user's code: a cache that it filled is no change."""
        self._save(progress)
        if self._code:
            with suppress(Exception):  # the answer matters more, and the first digest still serves
                for name, code in self._users_code.items():
                    self._code[name] = [self._code[name][0], self._digests.of(code)]
                self._save(progress)

    def _save(self, progress: Progress) -> None:
        data = {"kind": _KIND, "format": _FORMAT, "question": self._question, "code": self._code}
        data["progress"] = asdict(progress)
        text = json.dumps(data | {"sha256": _digest(data)}) + "\n"
        try:
            content = self._content()
            if content is not None and content not in self._expected:
                raise self._error("something else has written to it")
            self._expected = [content, text.encode()]  # either, if Ctrl-C falls within the writing
            with writing(self._path) as stream:
                stream.write(text)
            self.trouble = None
        except BadInput as error:
            self.trouble = str(error)
        self._saved_at = time.monotonic()

    def _content(self) -> bytes | None:
        try:
            with self._path.open("rb") as stream:
                return stream.read(_MOST_BYTES)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise self._error(f"cannot read it: {error.strerror}") from None

    def _error(self, cause: str) -> BadInput:
        return BadInput(f"{self._name}: {cause}")


def _digest(data: Json) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
