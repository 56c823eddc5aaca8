"""Commands on every family at its usual size, at twice that and at ten times, to find what nobody has timed.

python benchmarks/survey.py [--questions NAME ...] [--families NAME ...] [--seconds 2] [--command] [--all]

It prints the pairs that end with nothing known, overrun their time limit, or are slow to be refused. The first use of a
compiled loop can look like that too, so run it twice.
"""

import argparse
import json
import math
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import learning

import verifier
from verifier.formats.inputs import read_class, read_function
from verifier.model.errors import BadInput
from verifier.model.limits import LISTING_WORK
from verifier.model.sample import NO_SAMPLE

CLASSES = {
    "conjunction": ("n=4", "n=8", "n=40"),
    "disjunction": ("n=4", "n=8", "n=40"),
    "parity": ("n=4", "n=8", "n=40"),
    "junta": ("n=4,variables=2", "n=8,variables=4", "n=40,variables=4"),
    "symmetric": ("n=4", "n=8", "n=40"),
    "dnf": ("n=4,terms=2", "n=8,terms=4", "n=40,terms=4"),
    "cnf": ("n=4,clauses=2", "n=8,clauses=4", "n=40,clauses=4"),
    "decision-list": ("n=4", "n=8", "n=40"),
    "decision-tree": ("n=4,leaves=5", "n=8,leaves=10", "n=40,leaves=10"),
    "threshold": ("n=4", "n=8", "n=40"),
    "circuit": ("n=4,gates=3", "n=8,gates=6", "n=40,gates=6"),
    "oddmaxbit": ("n=4", "n=8", "n=40"),
    "ghr": ("m=1", "m=2", "m=10"),
    "dfa": ("states=3,length=4", "states=6,length=8", "states=30,length=40"),
    "nfa": ("states=2,length=4", "states=4,length=8", "states=20,length=40"),
    "cfg": ("variables=2,rules=4,length=4", "variables=4,rules=8,length=6", "variables=20,rules=40,length=10"),
    "singletons": ("points=8", "points=16", "points=80"),
    "half-intervals": ("points=8", "points=16", "points=80"),
    "boxes": ("side=4", "side=8", "side=40"),
    "all": ("n=3", "n=6", "n=30"),
}
# A name, with its command and options. "sample" and "target" are drawn for each class.
ON_CLASSES = {
    "list": ("list", {}),
    "count": ("count", {}),
    "approximate": ("count", {"approximate": True}),
    "consistent": ("consistent", {"sample": None}),
    "smallest": ("consistent", {"sample": None, "smallest": True}),
    "fingerprint": ("fingerprint", {}),
    "learn": ("learn", {}),
    "target": ("learn", {"target": None}),
    "queries": ("queries", {}),
    "profile": ("profile", {}),
    "margin": ("margin", {}),
    "weight": ("weight", {}),
    "threshold-degree": ("threshold-degree", {}),
    "tradeoff": ("tradeoff", {}),
    "csq-dim": ("csq-dim", {}),
    "sign-rank": ("sign-rank", {}),
    "evolve": ("evolve", {"epsilon": "1/4"}),
    "table": ("table", {"only": "size,vc"}),
}
ON_CLAIMS = [
    (command, argument, options | {"points": points})
    for command, argument, options in (
        ("refute", "rtd <= 2 * vc", {}),
        ("find", "vc == 2 and littlestone >= 3", {}),
        ("find", "vc <= 2", {"maximize": "teaching"}),
        ("relations", None, {"among": "vc,littlestone,rtd"}),
    )
    for points in (4, 8, 40)
]
SAMPLE_POINTS = 100
CHEAP_LISTING = 2**22


def some_member(family, rng):
    """A random member as text, or a fixed small one where none is quick to draw. None if there is neither."""
    if family.name in learning.DRAWS:
        return learning.DRAWS[family.name](family, rng)
    with suppress(BadInput), LISTING_WORK.lowered(CHEAP_LISTING):
        if (ranking := family.ranking(NO_SAMPLE)) and not ranking.gaps:
            return str(ranking.concept(rng.randrange(ranking.size)))
        listing = family.listing()
        return str(listing.representation(rng.randrange(len(listing))))
    small = {
        "cfg": "grammar:S -> 0 S 1 | 0 1",
        "cnf": "formula:(x1 | ~x2 | x5) & (x3 | x4)",
        "junta": "formula:x1 ^ x5",
    }
    return small.get(family.name)


def drawn_inputs(text, path):
    """A target in the class and a file with a sample of it, by option. Neither if the class is refused."""
    with suppress(BadInput):
        family, rng = read_class(text), Random(text)
        if target := some_member(family, rng):
            domain, function = family.domain, read_function(target, family.domain, "target")
            points = {rng.randrange(domain.size) for _ in range(SAMPLE_POINTS)}
            path.write_text("point,label\n" + "".join(f"{domain.name(x)},{function.label(x):d}\n" for x in points))
            return {"target": target, "sample": str(path)}
    return {}


def questions(options, folder):
    """Each as a command, its argument and its options."""
    for text in (f"{name}:{size}" for name in options.families for size in CLASSES[name]):
        drawn = drawn_inputs(text, folder / "sample.csv")
        for command, given in (ON_CLASSES[name] for name in options.questions if name in ON_CLASSES):
            if all(value is not None or key in drawn for key, value in given.items()):
                yield command, text, {key: value or drawn[key] for key, value in given.items()}
        if "recheck" in options.questions:
            (path := folder / "count.json").unlink(missing_ok=True)
            yield "count", text, {"certificate": str(path)}
            if path.exists():
                yield "recheck", str(path), {}
    yield from (question for question in ON_CLAIMS if question[0] in options.questions)


def flags(options):
    """The options as words of a command line."""
    pairs = ([f"--{key.replace('_', '-')}", str(value)][: 1 if value is True else 2] for key, value in options.items())
    return [word for pair in pairs for word in pair]


def by_function(command, arguments, options):
    """The answer as JSON data, or the reason for a refusal."""
    try:
        return getattr(verifier, command.replace("-", "_"))(*arguments, **options).brief().to_json()
    except BadInput as refusal:
        return str(refusal)


def by_command(command, arguments, options):
    """The same from a process."""
    words = [sys.executable, "-m", "verifier", command, *arguments, *flags(options), "--json"]
    done = subprocess.run(words, capture_output=True, text=True)
    return done.stderr.strip() if done.returncode == 2 else json.loads(done.stdout)


def complaint(answer, seconds, limit):
    """What is wrong with an answer that took so long, if anything."""
    if seconds > limit + 1:
        return "overruns"
    if isinstance(answer, str):
        return "slow to refuse" if seconds > limit / 2 else ""
    is_trivial = answer["lower"] in (None, "0", "1") and answer["upper"] in (None, "inf", math.inf)
    has_part = any(answer.get(key) for key in ("settled", "rows", "relations")) or "So far" in answer["summary"]
    return "nothing known" if answer["status"] == "bounds" and is_trivial and not has_part else ""


def main(options):
    """Print a line for each question that has a complaint, or for all."""
    ask = by_command if options.command else by_function
    with tempfile.TemporaryDirectory() as folder:
        for command, argument, given in questions(options, Path(folder)):
            limits = {"time_limit": options.seconds} | ({} if command == "recheck" else {"jobs": 1})
            arguments, start = [argument] if argument else [], time.monotonic()
            answer = ask(command, arguments, given | limits)
            seconds = time.monotonic() - start
            if (wrong := complaint(answer, seconds, options.seconds)) or options.all:
                asked = " ".join([command, *arguments, *flags(given)]).replace(f"{folder}/", "")
                said = f"refused: {answer}" if isinstance(answer, str) else answer["summary"]
                print(f"{wrong:14} {seconds:5.2f} s  {asked:.70} -> {said:.140}", flush=True)


if __name__ == "__main__":
    names = [*ON_CLASSES, "recheck", *dict.fromkeys(command for command, _, _ in ON_CLAIMS)]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--questions", nargs="+", choices=names, default=names, metavar="NAME")
    parser.add_argument("--families", nargs="+", choices=CLASSES, default=CLASSES, metavar="NAME")
    parser.add_argument("--seconds", type=float, default=2, help="the limit on each question")
    parser.add_argument("--command", action="store_true", help="ask through the command, not through Python")
    parser.add_argument("--all", action="store_true", help="print every answer")
    main(parser.parse_args())
