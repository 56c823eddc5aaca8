"""Every command on a small and a large input, as a whole process and as a call of its Python function."""

import json
import os
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path
from random import Random

import harness

ALTERNATING = "formula:" + "".join(f"x{v} | ~x{v + 1} & (" for v in range(1, 62, 2)) + "x63" + ")" * 31
SMALL = "conjunction:n=3"

# The command, its argument, and its options. The first of each command is the small one.
QUESTIONS = [
    ("list", SMALL, {}),
    ("count", SMALL, {}),
    ("count", "threshold:n=7", {}),
    ("count", "dfa:states=6", {}),
    ("count", "circuit:n=6,gates=5", {}),
    ("count", "conjunction:n=12", {"engine": "sat"}),
    ("count", "dnf:n=20,terms=2", {}),
    ("count", "dnf:n=12,terms=3", {"approximate": True}),
    ("consistent", "dnf:n=4", {"sample": "hex:17e8", "smallest": True}),
    ("consistent", "dnf:n=30,terms=3", {"sample": "points.csv", "unique": True}),
    ("consistent", "circuit:n=4", {"sample": "hex:1668", "smallest": True, "certificate": "gates.json"}),
    ("fingerprint", SMALL, {}),
    ("fingerprint", "threshold:n=6", {}),
    ("learn", SMALL, {}),
    ("learn", "decision-list:n=5", {"teacher": "adversary"}),
    ("learn", "singletons:points=3000", {}),
    ("queries", SMALL, {}),
    ("queries", "threshold:n=4", {}),
    ("queries", "dnf:n=5,terms=2", {}),
    ("queries", "conjunction:n=10", {}),
    ("queries", "conjunction:n=6", {"membership": True}),
    ("queries", "dnf:n=4,terms=2", {"membership": True}),
    ("margin", SMALL, {"certificate": "small.json"}),
    ("margin", "threshold:n=7", {}),
    ("margin", ALTERNATING, {}),
    ("margin", "conjunction:n=30", {}),
    ("weight", SMALL, {}),
    ("weight", "decision-list:n=12", {}),
    ("weight", f"voting:[26;{' 1' * 51}]", {}),
    ("weight", f"voting:[255; {' '.join(map(str, range(3, 30)))}]", {}),
    ("weight", "threshold:n=7", {"certificate": "weight.json"}),
    ("csq-dim", "conjunction:n=2", {}),
    ("csq-dim", "threshold:n=3", {"boolean": True}),
    ("csq-dim", "threshold:n=3", {}),
    ("csq-dim", "singletons:points=6", {}),
    ("sign-rank", "conjunction:n=2", {}),
    ("threshold-degree", SMALL, {}),
    ("tradeoff", "parity:n=2", {}),
    ("tradeoff", "decision-list:n=3", {}),
    ("evolve", "conjunction:n=2", {"epsilon": "1/4"}),
    ("evolve", "decision-list:n=3", {"epsilon": "1/4", "fitness": "adversarial"}),
    ("evolve", SMALL, {"epsilon": "1/4", "learner": "weak", "distribution": "all"}),
    ("profile", "parity:n=2", {}),
    ("profile", "threshold:n=4", {}),
    ("profile", "all:points=10", {"only": "compression"}),
    ("profile", "matrix.txt", {"only": "vc,littlestone,teaching,rtd"}),
    ("table", "conjunction:n=1..7", {"only": "eq,littlestone"}),
    ("refute", "rtd <= vc", {"points": 4}),
    ("refute", "vc <= littlestone and rtd <= littlestone + 1", {"points": 5}),
    ("refute", "rtd <= vc + 1", {"points": 10}),
    ("find", "vc <= 3 and rtd >= 5", {"points": 12}),
    ("relations", "vc,littlestone,rtd,teaching,star,mq", {"points": 5}),
    ("check", "gavalda/p1", {}),
    ("check", "feldman", {}),
    ("recheck", "small.json", {}),
    ("recheck", "gates.json", {}),
    ("recheck", "weight.json", {}),
    ("list", "dnf:n=5,terms=3", {}),  # last, since later processes would inherit the peak of reading its output
]

CALL = """
import json, sys, time, verifier
name, argument, options = json.loads(sys.argv[1])
function = getattr(verifier, name.replace("-", "_"))
start = time.perf_counter()
function(argument, **options)
print(json.dumps({"seconds": time.perf_counter() - start}))
"""


def write_inputs(rng):
    """1,000 random concepts on 30 points, and 200 random points labelled by a DNF of three terms."""
    Path("matrix.txt").write_text("".join(f"{rng.getrandbits(30):030b}\n" for _ in range(1000)))
    terms = [{v: rng.choice("01") for v in rng.sample(range(30), 3)} for _ in range(3)]
    points = (f"{rng.getrandbits(30):030b}" for _ in range(200))
    rows = (f"{x},{any(all(x[v] == bit for v, bit in term.items()) for term in terms):d}\n" for x in points)
    Path("points.csv").write_text("point,label\n" + "".join(rows))


def row(name, argument, options):
    """The table's line for a command with this argument and these options."""
    flags = [word for key, value in options.items() for word in [f"--{key}", str(value)][: 1 if value is True else 2]]
    command = [name, "--among"] if name == "relations" else [name]
    whole = harness.verifier(*command, argument, *flags)
    call = harness.measure([sys.executable, "-c", CALL, json.dumps([name, argument, options])], 600)
    shown = " ".join([*command, _shortened(argument, 46), *flags])
    cost = f"{whole.seconds:.2f} | {call.answer['seconds']:.2f} | {whole.mebibytes}"
    return f"| `{shown}` | {_outcome(whole.answer)} | {cost} |"


def _outcome(answer):
    if value := answer["value"]:
        return f"about {float(Fraction(value)):.4g}" if len(value) > 16 else value
    if answer["lower"]:
        return f"{answer['lower']} to {answer['upper']}"
    if still_open := sum(each["status"] == "bounds" for each in answer.get("parameters", {}).values()):
        return f"all but {still_open} settled"
    return answer.get("verdict") or ("found" if answer.get("found") else "settled")


def _shortened(text, most):
    return text.replace("|", "\\|") if len(text) <= most else text[: most - 3].replace("|", "\\|") + "..."


def fastest(*arguments):
    """The least seconds that Python takes with these arguments, in 15 runs."""

    def once():
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    return min(once() for _ in range(15))


def main(*commands):
    """Print the table for these commands, or for all, and then the cost of starting."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        write_inputs(Random(0))
        print("| Question | Answer | Command, s | Function, s | Peak MiB |\n|---|---|---|---|---|")
        for question in QUESTIONS:
            if question[0] in commands or not commands:
                print(row(*question), flush=True)
    os.chdir(Path(__file__).parent)
    numpy = fastest("-c", "import numpy")
    for arguments in (["--help"], ["count", SMALL]):
        ratio = fastest("-m", "verifier", *arguments) / numpy
        print(f"verifier {' '.join(arguments)}: {ratio:.2f} times the {numpy:.3f} s of importing NumPy")


if __name__ == "__main__":
    main(*sys.argv[1:])
