"""The default learner beside "any consistent hypothesis", on classes that are large or cannot be listed.

python benchmarks/learning.py [CLASS ...]           queries, time and peak memory
python benchmarks/learning.py --reach [FAMILY ...]  the largest size that is learnt within a minute and 2 GiB
"""

import argparse
import random
from functools import cache
from itertools import islice

import harness

from verifier.equivalence.transcript import look_up
from verifier.formats.inputs import read_class, read_function
from verifier.model.sample import Sample

MEMORY = "2G"
CLASSES = (
    "conjunction:n=50",
    "dnf:n=10,terms=3",
    "dnf:n=20,terms=2",
    "decision-list:n=16",
    "decision-tree:n=8,leaves=5",
    "circuit:n=8,gates=3",
    "threshold:n=8",
    "dfa:states=6",
    "nfa:states=3",
)
LADDERS = {
    "conjunction": ("conjunction:n={}", (50, 75, 100, 150, 200, 300)),
    "dnf-variables": ("dnf:n={},terms=2", (20, 25, 30, 40, 50)),
    "dnf-terms": ("dnf:n=10,terms={}", range(3, 9)),
    "decision-list": ("decision-list:n={}", (16, 18, 20, 24, 28)),
    "decision-tree": ("decision-tree:n=8,leaves={}", range(5, 12)),
    "circuit": ("circuit:n=8,gates={}", range(3, 8)),
    "threshold": ("threshold:n={}", range(7, 13)),
    "dfa": ("dfa:states={}", range(5, 10)),
    "nfa": ("nfa:states={}", range(2, 6)),
}


def literals(rng, n, count):
    """So many literals of distinct variables."""
    return [f"{rng.choice(['', '~'])}x{variable}" for variable in rng.sample(range(1, n + 1), count)]


def conjunction(family, rng):
    """A uniform one, with two thirds of the variables. With all of them it is one point, and takes two queries."""
    n = family.domain.n
    return "formula:" + " & ".join(literals(rng, n, max(1, sum(rng.random() < 2 / 3 for _ in range(n)))))


def dnf(family, rng):
    """Each term has from two to two thirds of the variables."""
    n = family.domain.n
    return "formula:" + " | ".join(
        " & ".join(literals(rng, n, rng.randint(2, 2 * n // 3))) for _ in range(family.terms)
    )


def decision_list(family, rng):
    """It reads every variable."""
    rules = [(literal, rng.randrange(2)) for literal in literals(rng, family.domain.n, family.domain.n)]
    return "formula:" + "".join(f"if {test} then {label} else " for test, label in rules) + str(1 - rules[-1][1])


def decision_tree(family, rng):
    """Of any shape."""

    def tree(leaves):
        if leaves == 1:
            return str(rng.randrange(2))
        first = rng.randrange(1, leaves)
        return f"(if x{rng.randint(1, family.domain.n)} then {tree(first)} else {tree(leaves - first)})"

    return "formula:" + tree(family.leaves)


def circuit(family, rng):
    """Each gate reads the one before it."""
    signals, gates = [f"x{v}" for v in range(1, family.domain.n + 1)], []
    for number in range(1, family.gates + 1):
        operands = signals[-1] if gates else rng.choice(signals), rng.choice(signals)
        left, right = (rng.choice(["", "~"]) + signal for signal in operands)
        gates.append(f"g{number} = {left} {rng.choice('&&||^')} {right}; ")
        signals.append(f"g{number}")
    return "formula:" + "".join(gates) + signals[-1]


def threshold(family, rng):
    """Weights from 1 to 20 in size, and a small constant that makes their sum odd."""
    weights = [rng.choice([-1, 1]) * rng.randint(1, 20) for _ in range(family.domain.n)]
    constant = 2 * rng.randrange(5) + (sum(weights) + 1) % 2
    return (
        f"formula:sign({constant} " + " ".join(f"{'+-'[w < 0]} {abs(w)}*x{v}" for v, w in enumerate(weights, 1)) + ")"
    )


def automaton(family, rng):
    """A DFA has one random move on each letter, and an NFA each move with probability 2/5."""
    states = range(family.states)

    def moves(letter):
        ends = [rng.choice(states)] if family.name == "dfa" else [to for to in states if rng.random() < 0.4]
        return "".join(f" {letter}>q{to}" for to in ends)

    return "automaton:" + "; ".join(f"q{q}{rng.choice(['', '*'])}{moves(0)}{moves(1)}" for q in states)


DRAWS = {
    "conjunction": conjunction,
    "dnf": dnf,
    "decision-list": decision_list,
    "decision-tree": decision_tree,
    "circuit": circuit,
    "threshold": threshold,
    "dfa": automaton,
    "nfa": automaton,
}


def is_full_size(family, target):
    """Whether it needs the whole of the class's size bound, or with no bound depends on every variable."""
    function = read_function(target, family.domain, "target")
    if family.size_bound:
        return isinstance(look_up(family.resized(family.size_bound - 1), function), Sample)
    if family.name != "threshold":
        return True  # as they are drawn
    points, n = range(family.domain.size), family.domain.n
    return all(any(function.label(x) != function.label(x ^ 1 << place) for x in points) for place in range(n))


@cache
def full_size_targets(text, count, seed):
    """So many random members of the class."""
    family, rng = read_class(text), random.Random(seed)
    drawn = iter(lambda: DRAWS[family.name](family, rng), None)
    return [*islice((target for target in drawn if is_full_size(family, target)), count)]


def runs(text, way, seconds, options):
    """A run on each target, up to the first that is not learnt in so many seconds."""
    limits, done = ("--time-limit", seconds, "--memory-limit", MEMORY, "--seed", options.seed), []
    for target in full_size_targets(text, options.targets, options.seed):
        done.append(harness.verifier("learn", text, "--target", target, *limits, *way, patience=2 * seconds))
        if not is_learnt(done[-1]):
            break
    return done


def is_learnt(run):
    """Whether it identified its target."""
    return run.answer is not None and run.answer.get("status") == "exact"


def queries(run):
    """Those of a run, or how many it had asked when it was stopped."""
    return run.answer["value"] if is_learnt(run) else f"over {(run.answer or {}).get('lower', 0)}"


def cells(done):
    """The queries of the runs, and the most time and memory that one took."""
    seconds, mebibytes = max(run.seconds for run in done), max(run.mebibytes for run in done)
    return f"{', '.join(map(queries, done))} | {seconds:.0f} s, {mebibytes} MiB"


def compare(options):
    """Print a row for each class."""
    print("| Class | Queries | Slowest run, peak memory |" + " Queries of `any` | Its cost |" * bool(options.any))
    print("|---" * (5 if options.any else 3) + "|")
    for text in options.names or CLASSES:
        row = [f"`{text}`", cells(runs(text, ("--engine", options.engine), options.seconds, options))]
        if options.any:
            row.append(cells(runs(text, ("--learner", "any"), options.any, options)))
        print(f"| {' | '.join(row)} |", flush=True)


def reach(options):
    """Print for each family the last class of its ladder whose targets are all learnt. It is found by bisection."""
    print("| Largest class | Queries | Slowest run, peak memory | Not learnt |\n|---|---|---|---|")
    for pattern, sizes in (LADDERS[name] for name in options.names or LADDERS):
        ladder, learnt, failed = [*map(pattern.format, sizes)], "none | |", ""
        while ladder:
            text = ladder[middle := (len(ladder) - 1) // 2]
            done = runs(text, ("--engine", options.engine), options.seconds, options)
            if is_learnt(done[-1]):
                ladder, learnt = ladder[middle + 1 :], f"`{text}` | {cells(done)}"
            else:
                ladder, failed = ladder[:middle], f"`{text}`"
        print(f"| {learnt} | {failed} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", help=f"classes, or with --reach some of: {', '.join(LADDERS)}")
    parser.add_argument("--reach", action="store_true")
    parser.add_argument("--targets", type=int, help="for each class: 3, or 1 with --reach")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--engine", default="sat")
    parser.add_argument("--seconds", type=int, default=60, help="the limit on a run")
    parser.add_argument("--any", type=int, default=10, metavar="SECONDS", help="the limit for `any`; 0 leaves it out")
    options = parser.parse_args()
    options.targets = options.targets or (1 if options.reach else 3)
    (reach if options.reach else compare)(options)
