"""Parameters of random classes, at sizes that take a plain recursion some seconds."""

from functools import partial

from harness import Case, Job


def noise(concepts, points, density, rng):
    """Rows of independent labels."""
    return {"".join("01"[rng.random() < density] for _ in range(points)) for _ in range(concepts)}


def formulas(concepts, n, rng):
    """The tables of random DNFs of two terms. On noise, the sizes of the sides alone give the Littlestone dimension."""
    rows = set()
    while len(rows) < concepts:
        terms = [(fixed := rng.getrandbits(n), fixed & rng.getrandbits(n)) for _ in range(2)]
        rows.add("".join("01"[any(x & fixed == ones for fixed, ones in terms)] for x in range(2**n)))
    return rows


CLASSES = {
    "vc": ("700 random concepts on 36 points", partial(noise, 700, 36, 0.5)),
    "littlestone": ("9,000 random DNFs on 32 points", partial(formulas, 9000, 5)),
    "teaching": ("1,000 random concepts on 120 points", partial(noise, 1000, 120, 0.5)),
    "rtd": ("500 random concepts on 50 points", partial(noise, 500, 50, 0.5)),
    "star": ("400 random concepts on 26 points", partial(noise, 400, 26, 0.5)),
    "mq": ("500 random concepts on 44 points", partial(noise, 500, 44, 0.25)),
}


def cases(name, draw, rng, folder):
    """Five classes."""
    for number in range(5):
        (file := folder / f"{number}.txt").write_text("\n".join(sorted(draw(rng))) + "\n")
        ours = ["profile", file, "--only", name, "--effort", 1000]
        yield Case(f"{name}, {number}", ours, ["recursive_parameters.py", name, file], value_of=name)


JOBS = [
    Job(f"`{name}`, {inputs}", "memoised recursion", 10, partial(cases, name, draw))
    for name, (inputs, draw) in CLASSES.items()
]
