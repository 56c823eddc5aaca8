"""The command `python3 -I -S check.py FILE`."""

from __future__ import annotations

import sys
import time
import traceback
from pathlib import Path
from typing import Any

from verifier.checker.audit import Audit
from verifier.checker.certificate import read_file, verify
from verifier.checker.classes import Everything
from verifier.checker.domain import Domain
from verifier.checker.errors import BadInput, Rejected
from verifier.checker.limits import RECHECK_SECONDS, WATCHDOGS
from verifier.checker.typed_json import Misfit, as_text


def verify_either_format(stored: Any) -> Audit:
    """On a listed class format 1 means what format 2 does, but a person could write its numbers in more ways."""
    is_format_1 = isinstance(stored, dict) and type(stored.get("format")) is int and stored["format"] == 1

    def no_family(text: str, domain: Domain, _: Audit) -> Everything:
        if is_format_1 and domain.size and text == (f"all:n={domain.n}" if domain.n else f"all:points={domain.size}"):
            return Everything(domain, ())
        raise BadInput(f"{text!r:.60} is no listed class, so it takes `verifier recheck`, which knows the families")

    if not is_format_1:
        return verify(stored, no_family)
    try:
        return verify(stored | {"format": 2}, no_family)
    except Misfit as error:
        raise BadInput(f"{error}; `verifier recheck FILE --export FOLDER` converts format 1") from None


def main(arguments: list[str]) -> int:
    """The exit code: 0 for exact values, 3 for bounds, 1 if rejected, 2 if it cannot tell, 70 for a fault of ours."""

    def say(line: str) -> None:
        print(ascii(line)[1:-1])  # a file's own text cannot then pass for a line of ours

    try:
        if len(arguments) != 1:
            raise BadInput("usage: python3 -I -S check.py FILE")
        stored, size = read_file(Path(arguments[0]))
        start, megabytes = time.monotonic(), 1 + size // 10**6
        WATCHDOGS.append(lambda: RECHECK_SECONDS.check(int((time.monotonic() - start) / megabytes) + 1, "this check"))
        audit = verify_either_format(stored)
    except Rejected as error:
        say(f"The certificate is rejected: {error}.")
        return 1
    except (BadInput, MemoryError) as error:
        say(f"The certificate is not checked: {str(error) or 'the memory ran out'}.")
        return 2
    except Exception:
        traceback.print_exc(file=sys.stderr)
        return 70
    say(f"The certificate is accepted. It is of the kind {stored['kind']}, for the question in the file.")
    for name, claim in audit.claims.items():
        say(f"{name or 'value'}: {' to '.join(dict.fromkeys(map(as_text, claim)))}")
    rests_on = {"worked out again": audit.worked_out, "by theorem": audit.theorems, "not shown": audit.not_shown}
    for heading, remarks in rests_on.items():
        for remark in remarks:
            say(f"{heading}: {remark}")
    return 0 if all(lower == upper for lower, upper in audit.claims.values()) else 3
