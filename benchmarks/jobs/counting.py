"""Counting the distinct DNFs, CNFs and circuits that fit a random sample.

The peers get the product's own symmetry-broken clauses, projected on the labels that the sample leaves open. The
peer of a count of models gets the canonical encoding.
"""

import json
from fractions import Fraction

from harness import Case, Job

from verifier.encodings.formula import Formula
from verifier.formats.inputs import read_class
from verifier.model.sample import Sample
from verifier.oracles import models
from verifier.oracles.sampling import estimate_size

FACTOR = Fraction(9, 5)
"""Both estimates are within this factor of the truth, with probability 4/5."""

# A class, the sizes that its sample may have, and the range of counts that takes the peer from 2 to 25 seconds.
AGAINST_GANAK = [
    ("dnf:n=7,terms=2", range(2, 6), 80_000, 160_000),
    ("cnf:n=5,clauses=3", range(1, 4), 100_000, 250_000),
    ("circuit:n=4,gates=4", range(1, 4), 1_500, 7_000),
]
CANONICAL = [
    ("conjunction:n=12", range(2, 4), 100_000, 540_000),
    ("dnf:n=7,terms=2", range(2, 6), 60_000, 120_000),
    ("decision-list:n=7", range(4, 9), 60_000, 120_000),
    ("junta:n=20,variables=3", range(1, 3), 50_000, 130_000),
    ("dfa:states=5", range(5, 7), 50_000, 130_000),
]
AGAINST_BLOCKING = [
    ("dnf:n=7,terms=2", range(2, 6), 60_000, 120_000),
    ("cnf:n=5,clauses=3", range(1, 4), 80_000, 160_000),
    ("circuit:n=5,gates=4", range(2, 5), 8_000, 25_000),
    ("dnf:n=6,terms=3", range(8, 13), 45_000, 80_000),  # so few of the class are left that symmetry gains little
]
AGAINST_APPROXMC = [
    ("dnf:n=7,terms=2", range(1, 4), 200_000, 600_000),
    ("cnf:n=6,clauses=3", range(4, 8), 250_000, 600_000),
    ("circuit:n=5,gates=4", range(2, 5), 8_000, 25_000),
]


def draw_sample(family, sizes, least, most, rng):
    """A random sample, of one of these sizes, that about `least` to `most` concepts of the family fit."""
    while True:
        points = rng.sample(range(family.table_domain.width), rng.choice(sizes))
        sample = Sample((point, rng.random() < 0.5) for point in points)
        if (size := models.count_by_diagram(family, sample, models.MANY_NODES)) is None:
            ranking = family.ranking(sample)
            size = estimate_size(ranking, FACTOR - 1, Fraction(4, 5), rng) if ranking else len(family.listing(sample))
        if least <= (size or 0) <= most:
            return sample


def both_may_be_right(ours, theirs):
    """Whether two estimates can both be within `FACTOR` of one count."""
    return Fraction(theirs) / FACTOR**2 <= Fraction(ours) <= Fraction(theirs) * FACTOR**2


def cases(inputs, method, *options):
    """The `cases` of a job: each of the inputs, counted by the peer's `method` and by ours with these options."""

    def draw(rng, folder):
        for number, (text, *shape) in enumerate(inputs):
            family = read_class(text)
            sample = draw_sample(family, *shape, rng)
            sample_file, clause_file = folder / f"{number}.csv", folder / f"{number}.json"
            rows = (f"{point},{label}\n" for point, label in sample.named(family.domain).items())
            sample_file.write_text("point,label\n" + "".join(rows))
            clause_file.write_text(
                json.dumps((canonical_clauses if inputs is CANONICAL else projected_clauses)(family, sample))
            )
            yield Case(
                f"{text} with {len(sample)} labels",
                ["count", text, "--sample", sample_file, *options],
                ["counters.py", method, clause_file],
                both_may_be_right if "--approximate" in options else str.__eq__,
            )

    return draw


def canonical_clauses(family, sample):
    """The clauses with one solution for each concept that fits the sample, and the variables that decide it."""
    member = models.encode_canonically(family, sample, formula := Formula())
    return formula.clauses, member.choices


def projected_clauses(family, sample):
    """The clauses for a member that fits the sample, and the variables of its labels on the other points."""
    formula = Formula()
    member = family.encode_fitting(formula, sample)
    labels = {abs(member.label(point)) for point in range(family.domain.width) if point not in sample}
    return formula.clauses, sorted(labels)


JOBS = [
    Job("Counting distinct DNFs, CNFs and circuits", "Ganak", 50, cases(AGAINST_GANAK, "ganak")),
    Job(
        "The same with `--engine sat`",
        "PySAT with blocking clauses",
        3,
        cases(AGAINST_BLOCKING, "blocking", "--engine", "sat"),
    ),
    Job(
        "Counting the models of a canonical encoding",
        "PySAT with blocking clauses",
        10,
        cases(CANONICAL, "blocking", "--engine", "sat"),
    ),
    Job("`--approximate`", "ApproxMC", 2, cases(AGAINST_APPROXMC, "approxmc", "--approximate")),
    Job(
        "`--approximate --engine sat`",
        "ApproxMC",
        2,
        cases(AGAINST_APPROXMC, "approxmc", "--approximate", "--engine", "sat"),
    ),
]
