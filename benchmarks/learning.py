"""The default learner beside "any consistent hypothesis", on classes that are large or cannot be listed.

python benchmarks/learning.py [TARGETS] [CLASS ...]   queries, time and peak memory
python benchmarks/learning.py reach [FAMILY ...]      the largest size that is learnt within a minute and 2 GiB
"""

import random
import sys
from itertools import islice

import harness

import verifier
from verifier.formats.inputs import read_class

SECONDS, MEMORY = "60", "2G"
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
    "dnf, 2 terms": ("dnf:n={},terms=2", (20, 25, 30, 40, 50)),
    "dnf, 10 variables": ("dnf:n=10,terms={}", range(3, 9)),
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
    """A uniform one: each variable is in it with probability 2/3."""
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


def full_size_targets(text, rng):
    """Endless random members of the class `text` that it would not hold with a size bound one lower."""
    family = read_class(text)
    while True:
        target = DRAWS[family.name](family, rng)
        if (
            not family.size_bound
            or verifier.learn(family.resized(family.size_bound - 1), target=target, learner="any").no
        ):
            yield target


def runs(text, count, *options):
    """A run on each of so many targets."""
    limits = "--time-limit", SECONDS, "--memory-limit", MEMORY
    targets = islice(full_size_targets(text, random.Random(0)), count)
    return [harness.verifier("learn", text, "--target", target, *limits, *options) for target in targets]


def cells(done):
    """The queries of the runs, and the most time and memory that one took."""
    queries = ", ".join(run.answer["value"] or "not learnt" for run in done)
    return f"{queries} | {max(run.seconds for run in done):.0f} s, {max(run.mebibytes for run in done)} MiB"


def compare(count="5", *texts):
    """Print a row for each class, over `count` targets."""
    print("| Class | Queries | `sat` | Queries | `auto` | Queries of `any` | `any` |\n" + "|---" * 7 + "|")
    for text in texts or CLASSES:
        ways = ("--engine", "sat"), (), ("--learner", "any")
        print(f"| `{text}` | " + " | ".join(cells(runs(text, int(count), *way)) for way in ways) + " |", flush=True)


def reach(*names):
    """Print for each family the last class of its ladder in which three targets are all learnt."""
    print("| Largest class | Queries | Cost |\n|---|---|---|")
    for pattern, sizes in (LADDERS[name] for name in names or LADDERS):
        row = f"| not `{pattern.format(sizes[0])}` | | |"
        for text in map(pattern.format, sizes):
            done = runs(text, 3, "--engine", "sat")
            if any(run.answer["status"] != "exact" for run in done):
                break
            row = f"| `{text}` | {cells(done)} |"
        print(row, flush=True)


if __name__ == "__main__":
    reach(*sys.argv[2:]) if sys.argv[1:2] == ["reach"] else compare(*sys.argv[1:])
