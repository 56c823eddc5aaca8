"""Whatever the text, a reader gives a result or raises `BadInput`."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from verifier.formats.distributions import read_distribution
from verifier.formats.inputs import read_class, read_companion, read_sample
from verifier.formats.source import File
from verifier.model.domain import Cube, Points, Words
from verifier.model.errors import BadInput
from verifier.model.numbers import exact
from verifier.statements.instances import read_instances

DOMAINS = [Cube(2), Words.numbered(2, 1), Words.numbered(2), Points(("a", "b", "c")), Points.numbered(4)]
CLASS_CSV = ["Title\n\nname,a,b,c\nf,1,0,1\ng,0,0,1\n", ";a;b\nf;X;\ng;;X\n", "f 0011\ng 0110\n", ",0,1,2\n0,1,-1,1\n"]
SAMPLE_CSV = ["point,label\n01,1\n10,0\n", ",x2,x1,y\n0,1,0,TRUE\n1,1,1,FALSE\n", "concept,00,01,10,11\nf,0,1,1,0\n"]
NOTATIONS = [
    "A = array([[0, 1],\n [1, 1]], dtype=int8)",
    "[0 1; 1 ...\n 1]",
    "['01', '11']",
    "0 1;\n1 1;",
    "\\begin{array}{cc} 0 & 1 \\\\\n 1 & 1 \\end{array}",
    "| a | b |\n|---|---|\n| T | F |\n| T | T |",
    "   [,1] [,2]\n[1,] 0 1\n[2,] 1 1",
]
PLA = [".i 2\n.o 2\n.ob f g\n.p 2\n1- 1~\n01|01\n.e\n", ".i 2\n.o 1\n.type fdr\n1- 1\n0- 0\n11 ~\n"]


def as_class(source):
    str(read_class(source))
    for domain in DOMAINS:
        with suppress(BadInput):
            str(read_companion(source, domain, "basis"))


def as_sample(source):
    for family in ("dnf", "dfa", "all", "rows:0110"):
        with suppress(BadInput):
            read_sample(source, read_class(family, sample=source).domain)
    read_sample(source, DOMAINS[0])


def as_distribution(source):
    for domain in DOMAINS[1:]:
        with suppress(BadInput):
            read_distribution(source, domain)
    read_distribution(source, DOMAINS[0])


READERS = {
    "family": (None, as_class, ["dnf:n=2,terms=2,monotone=true", "dfa:states=2,letters=2,length=1", "boxes:side=2"]),
    "literal": (None, as_class, ["rows:011,101", "table:0110", "hex:a8", "all:points=4", "circuit:n=2,basis=aig"]),
    "formula": (None, as_sample, ["formula:g1 = x1 ^ ~x2; if g1 then sign(2*x1 - x2 + 1) else (x1 and 0 | x2)"]),
    "grammar": (None, as_class, ["grammar:S -> 0 S 1 | A | ε; A -> %3b A | S S; ε"]),
    "automaton": (None, as_class, ["automaton:a* 0>b 1>a 1>b; b 0>a %3b>b"]),
    "number": (None, exact, ["-1.25e-3", "22 / 7"]),
    "product": (None, as_distribution, ["product:1/3,0.5", "uniform"]),
    "class": ("csv", as_class, CLASS_CSV),
    "transposed": ("csv", lambda path: as_class(File(path, transpose=True)), CLASS_CSV),
    "notation": ("txt", as_class, NOTATIONS),
    "labelled": (
        "txt",
        lambda path: read_sample(File(path, label="first"), Cube(1)),
        ["[[0, 1], [1, 0]]", "ill,x1\nT,1\n"],
    ),
    "sample": ("csv", as_sample, SAMPLE_CSV),
    "distribution": ("csv", as_distribution, ["point,weight\n01,1/4\n10,0.75\n", ";p;w\n0;00;0,5\n1;01;2\n"]),
    "dimacs": ("cnf", as_class, ["c a\np cnf 2 2\n1 -2 0\n2\n0\n%\n0\n", "p dnf 2 1\n1 0\n"]),
    "pla": ("pla", as_class, PLA),
    "partial pla": ("pla", lambda path: as_sample(File(path, output=1)), PLA),
    "abbadingo": ("abbadingo", as_sample, ["3 2\n1 2 1 1\n0 2 0 1\n-1 1 1\n"]),
    "truth": ("truth", as_class, ["1000\n0110\n"]),
    "dot": ("dot", read_class, ['digraph{letters="a";__start0->s;{s[shape=doublecircle]} s:n->s[label="a,b"]}']),
    "instance": (
        "toml",
        lambda path: read_instances(Path(path)),
        [
            'class = "dnf:n=1"\nq = 2\n[[instance]]\nbasis = "rows:01"\ndistributions = ["uniform", [1, "1/2"]]\n',
            'format = 1\nstatements = ["gavalda"]\nlanguages = { "0" = ["0", "00"] }\nn = [1, 2]\n',
        ],
    ),
}
PIECES = [*"01-,;|\"'\n\t ()[]{}<>=:#%.\\\0ε²٣\ufeff", "", "", "99", "9" * 30, "9" * 5000, "1e9999", "nan", "concept"]


def attempt(name, text, folder):
    """Whether the text was accepted."""
    suffix, read, _ = READERS[name]
    if suffix:
        path = folder / f"f.{suffix}"
        path.write_text(text, "utf-8")
        text = str(path)
    try:
        read(text)
    except BadInput:
        return False
    return True


def mutated(text, rng):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(parts) + 1)
        parts[at : at + rng.choice([0, 1, 1, 3])] = [rng.choice(rng.choice([PIECES, parts]))]
    return "".join(parts)


@pytest.mark.parametrize("name", READERS)
def test_only_bad_input_comes_out(name, tmp_path):
    rng, seeds = random.Random(name), READERS[name][2]
    assert all(attempt(name, seed, tmp_path) for seed in seeds)
    assert sum(attempt(name, mutated(rng.choice(seeds), rng), tmp_path) for _ in range(50)) < 50
