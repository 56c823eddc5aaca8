"""Run the product and each peer on the same seeded inputs, check that they agree, and print the ratios."""

import argparse
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import geometric_mean

from harness import measure, verifier

HERE = Path(__file__).parent
COUNTED_FROM = 2
"""Seconds that the peer must take for an input to count."""


def compare(job, seed, python, patience):
    """One row of the table. A star marks a ratio over quick inputs, where the peer had no slow one."""
    ratios, quick, memory, stopped = [], [], [(0, 0)], False
    with tempfile.TemporaryDirectory() as folder:
        for case in job.cases(Random(f"{seed} {job.name}"), Path(folder)):
            ours = verifier(*case.ours, "--jobs", 1, patience=patience)
            peer = measure([python, HERE / "peers" / case.peer[0], *case.peer[1:]], patience)
            if ours.answer and peer.answer:
                value = (ours.answer["parameters"][case.value_of] if case.value_of else ours.answer)["value"]
                if not case.agree(value, str(peer.answer["value"])):
                    raise SystemExit(f"{case.label}: we say {value}, the peer {peer.answer['value']}")
            seconds = peer.answer["seconds"] if peer.answer else peer.seconds
            times = (
                f"{'' if ours.answer else '>'}{ours.seconds:.2f} s against {'' if peer.answer else '>'}{seconds:.2f} s"
            )
            print(f"  {job.peer}, {case.label}: {times}", file=sys.stderr, flush=True)
            memory.append((ours.mebibytes, peer.mebibytes))
            if seconds >= COUNTED_FROM:
                ratios.append(seconds / ours.seconds)
                stopped |= peer.answer is None and ours.answer is not None
            else:
                quick.append(seconds / ours.seconds)
    mean = geometric_mean(ratios or quick)
    ratio = f"{'≥ ' if stopped else ''}{mean:.1f}x{'' if ratios else ' *'}"
    verdict = "met" if mean >= job.target else "missed"
    peaks = " / ".join(str(max(side)) for side in zip(*memory, strict=True))
    return f"| {job.name} | {job.peer} | {len(ratios or quick)} | {ratio} | {job.target}x, {verdict} | {peaks} |"


def main():
    """Print the table for the jobs that the command line picks."""
    modules = sorted(file.stem for file in (HERE / "jobs").glob("*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=modules, default=modules, help="modules of jobs/")
    parser.add_argument("--named", default="", help="only the jobs with this in their name")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--peers", default=sys.executable, help="the Python that has the peers installed")
    parser.add_argument("--patience", type=float, default=30, help="seconds after which either side is stopped")
    options = parser.parse_args()
    os.environ["PEERS"] = options.peers  # for a job that takes its inputs from a peer's library
    verifier("count", "parity:n=1")  # so that the first case does not pay for compiling the modules
    print("| Job | Peer | Inputs | Ratio | Target | Peak MiB, ours / peer's |\n|---|---|---|---|---|---|")
    for module in options.only:
        for job in import_module(f"jobs.{module}").JOBS:
            if options.named in job.name:
                print(compare(job, options.seed, options.peers, options.patience), flush=True)


if __name__ == "__main__":
    main()
