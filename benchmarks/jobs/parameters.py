"""Parameters of random classes, at sizes that take a plain recursion some seconds."""

from functools import partial

from harness import Case, Job

SIZES = {
    "vc": (500, 80, 0.5),
    "littlestone": (1500, 60, 0.2),
    "teaching": (1000, 60, 0.5),
    "rtd": (1000, 60, 0.5),
    "star": (120, 24, 0.5),
    "mq": (400, 40, 0.25),
}
"""The concepts, the points, and the chance of a 1."""


def cases(name, rng, folder):
    """Five classes of the parameter's size."""
    concepts, points, density = SIZES[name]
    for number in range(5):
        rows = {"".join("01"[rng.random() < density] for _ in range(points)) for _ in range(concepts)}
        (file := folder / f"{number}.txt").write_text("\n".join(sorted(rows)) + "\n")
        ours = ["profile", file, "--only", name, "--effort", 1000]
        yield Case(f"{name}, {number}", ours, ["recursive_parameters.py", name, file], value_of=name)


JOBS = [
    Job(f"`{name}`, {concepts:,} random concepts on {points} points", "memoised recursion", 10, partial(cases, name))
    for name, (concepts, points, _) in SIZES.items()
]
