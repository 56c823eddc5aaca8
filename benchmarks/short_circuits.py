"""The best circuit after one second, beside what ABC's `dc2` makes of the same truth table. It needs `berkeley-abc`."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from harness import verifier


def functions(rng):
    """Each with its name and its number of inputs. A function takes the list of their values."""
    weights = [rng.randrange(1, 30) for _ in range(10)]
    terms = [[(variable, rng.randrange(2)) for variable in rng.sample(range(14), 4)] for _ in range(12)]
    order, noise = rng.sample(range(12), 12), rng.getrandbits(2**8)

    def number(bits):
        return sum(bit << place for place, bit in enumerate(bits))

    yield "Majority", 9, lambda x: sum(x) > 4
    yield "A random vote", 10, lambda x: 2 * sum(w * bit for w, bit in zip(weights, x, strict=True)) > sum(weights)
    yield "A random DNF of 12 terms", 14, lambda x: any(all(x[v] == bit for v, bit in term) for term in terms)
    yield "Comparison, shuffled", 12, lambda x: number(x[v] for v in order[:6]) > number(x[v] for v in order[6:])
    yield "A multiplexer", 11, lambda x: x[number(x[8:])]
    yield "The middle bit of a product", 8, lambda x: number(x[:4]) * number(x[4:]) >> 3 & 1
    yield "A random table", 8, lambda x: noise >> number(x) & 1


def main(seed):
    """Print the table."""
    print("| Function | Inputs | AND gates after a second | ABC | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, n, function in functions(Random(seed)):
            labels = ("01"[function([point >> v & 1 for v in range(n)])] for point in reversed(range(2**n)))
            (file := Path(folder, "function.truth")).write_text("".join(labels) + "\n")
            question = "consistent", "circuit:basis=aig", "--sample", file, "--smallest", "--time-limit", 1
            ours = int(verifier(*question).answer["upper"])
            script = f"read_truth -x -f {file}; strash; dc2; print_stats"
            output = subprocess.run(["berkeley-abc", "-c", script], capture_output=True, text=True, check=True).stdout
            theirs = int(re.search(r"and = *(\d+)", output)[1])
            print(f"| {name} | {n} | {ours} | {theirs} | {ours / theirs:.2f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "0")
