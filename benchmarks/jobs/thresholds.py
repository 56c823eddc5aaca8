"""Margins and least integer weights of random threshold functions."""

from functools import partial

from harness import Case, Job
from peers.tables import parities


def cases(command, peer, sizes, degree, rng, folder):
    """The sign of a polynomial with Gaussian coefficients."""
    for number, n in enumerate(sizes):
        labels = sum(rng.gauss(0, 1) * parity for parity in parities(n, degree)) > 0
        file = folder / f"{number}.truth"
        file.write_text("".join("01"[label] for label in reversed(labels.tolist())) + "\n")
        options = ["--basis", f"parity:degree={degree}"] if degree > 1 else []
        yield Case(f"{n} variables", [command, file, *options], [peer[0], file, degree, *peer[1:]])


JOBS = [
    Job(
        "Margin, 17 and 18 variables, default basis",
        "QSopt_ex on the dual",
        10,
        partial(cases, "margin", ["qsopt_margin.py"], [17, 17, 17, 18, 18], 1),
    ),
    Job(
        "Margin, 10 variables, parities to degree 3",
        "QSopt_ex on the dual",
        4,
        partial(cases, "margin", ["qsopt_margin.py"], [10] * 5, 3),
    ),
    Job(
        "Margin, 12 variables, parities to degree 3",
        "QSopt_ex on the dual",
        10,
        partial(cases, "margin", ["qsopt_margin.py"], [12] * 5, 3),
    ),
    Job(
        "Least integer weight, 22 variables",
        "CP-SAT, given the boundary points",
        2,
        partial(cases, "weight", ["cpsat_weight.py", "boundary"], [22] * 5, 1),
    ),
]
