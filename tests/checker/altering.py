"""Getting a certificate, and changing one part of it."""

import copy
import json
import re
from collections import defaultdict
from pathlib import Path

import verifier
from verifier.certificates import checking
from verifier.certificates.writing import to_data
from verifier.checker.audit import THE_VALUE
from verifier.model.errors import Rejected

FOLDER = Path(__file__).with_name("stored")
VALUES = ["-1", "0", "1/4", "1/3", "1/2", "3/5", "1", "2", "3", "4", "5", "inf"]
GONE = object()


def check(certificate):
    """The bounds on the one value of a certificate that the checker accepts."""
    return checking.check(certificate).claims[THE_VALUE]


def stored(answer):
    """The answer's certificate, as it reads back from a file."""
    return json.loads(json.dumps(to_data(answer.proof())))


def issued(ask, concepts, **options):
    return stored(ask(concepts, **options))


def rechecked(certificate, folder, **options):
    """What `recheck` answers about a file that holds it."""
    (file := folder / "rechecked.json").write_text(json.dumps(certificate))
    return verifier.recheck(file, **options)


def read_stored(name):
    return json.loads((FOLDER / f"{name}.json").read_bytes())


def altered(certificate, path, value):
    part = certificate = copy.deepcopy(certificate)
    for key in path[:-1]:
        part = part[key]
    if value is GONE:
        del part[path[-1]]
    else:
        part[path[-1]] = value
    return certificate


def paths(part, path=()):
    children = part.items() if isinstance(part, dict) else enumerate(part) if isinstance(part, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from paths(child, (*path, key))


def at(part, path):
    for key in path:
        part = part[key]
    return part


JUNK = [
    GONE,
    None,
    True,
    0,
    1,
    -1,
    1.0,
    2**64,
    -(2**63),
    "",
    "0",
    "-1",
    "inf",
    "1e9999",
    "1e-9999",
    "c.csv",
    [],
    [[]],
    {},
]


def near(part, rng):
    """Values of the same shape."""
    if isinstance(part, int):
        return [part + 1, part - 1, -part, 2 * part]
    if isinstance(part, str) and part:
        digits = [place for place, character in enumerate(part) if character.isdigit()] or [0]
        place = rng.choice(digits)
        return [part[:place] + digit + part[place + 1 :] for digit in "012"] + [part[1:], "-" + part]
    if isinstance(part, list) and part:
        return [part[1:], part[:-1], part[::-1], [*part, rng.choice(part)], rng.sample(part, len(part))]
    return JUNK


def randomly_altered(certificate, donors, rng):
    """One part becomes junk, something near it, or a part with the same key from one of the `donors`."""
    section = rng.choice(["question", "evidence", "evidence"])
    found = [(section,), *paths(certificate[section], (section,))]
    depth = rng.choice([len(path) for path in {len(path): path for path in found}.values()])
    path = rng.choice([path for path in found if len(path) == depth])
    choices = rng.choice([JUNK, *[near(at(certificate, path), rng)] * 2, donors.get(path[-1], JUNK)])
    value = rng.choice(choices)
    return altered(certificate, path, value if value is GONE else copy.deepcopy(value))


def parts_by_key(certificates):
    """Donors for `randomly_altered`."""
    parts = defaultdict(list)
    for certificate in certificates:
        for path in paths(certificate):
            if isinstance(path[-1], str):
                parts[path[-1]].append(at(certificate, path))
    return parts


def accepted_claims(certificate, rng):
    """Bounds by name that the checker accepts with this evidence, or None. A single value has the name "".

    The forger tries some, reads the messages, and claims what they say that the evidence proves, or else the old value.
    """
    named = certificate.get("values", {})
    name = rng.choice([*named, *[THE_VALUE][: "value" in certificate or "lower" in certificate]])
    part = named.get(name, certificate)
    honest = tuple(part.get(side, part.get("value")) for side in ("lower", "upper"))
    other = rng.choice(VALUES)
    lower, upper = rng.choice([honest, (other, other), ("0", other), (other, "inf")])
    rest = {key: part for key, part in certificate.items() if name or key not in ("value", "lower", "upper")}
    for _ in range(3):
        bounds = {"lower": lower, "upper": upper}
        try:
            return checking.check(rest | ({"values": named | {name: bounds}} if name else bounds)).claims
        except verifier.BadInput:
            return None
        except Rejected as error:
            if hint := re.search(r"proves at (least|most) ([^,.]+)", str(error)):
                lower, upper = (hint[2], upper) if hint[1] == "least" else ("0", hint[2])
            elif (lower, upper) != honest:
                lower, upper = honest
            else:
                break
    return None
