import random
import re
from itertools import pairwise

import pytest

import verifier
from tests.brute import parameters_compression as brute
from tests.brute.games import functions, subsets
from tests.dimensions.witnesses import UP_TO_FOUR
from tests.matrices import WARMUTH, matrix, question
from verifier.dimensions.compression.attempts import Attempts, symmetric_scheme
from verifier.dimensions.compression.decoder import Decoder
from verifier.dimensions.compression.samples import Samples
from verifier.dimensions.compression.showing import named_scheme
from verifier.dimensions.compression.solving import search_for
from verifier.dimensions.compression.subgroups import Subgroups
from verifier.model.run import Run, Spent
from verifier.quantities.evaluating import metered_results

NAMES = {"labelled": "compression"} | {form: f"{form}_compression" for form in ("unlabelled", "proper", "stable")}
every_form = pytest.mark.parametrize("form", NAMES)


def moves_of(symmetry, names):
    moves = {}
    for cycle in re.findall(r"\((.*?)\)", symmetry):
        literals = [(names.index(word.lstrip("~")), int(word[0] == "~")) for word in cycle.split()]
        for (x, a), (y, b) in pairwise([*literals, literals[0]]):
            moves |= {(x, a): (y, b), (x, 1 - a): (y, 1 - b)}
    return moves


def read_scheme(witness, form):
    """The decoder and the compressor, as the manual tells a reader to expand them."""
    names, decoder, compressor, pending = witness["on_points"], {}, {}, []
    symmetries = [moves_of(each, names) for each in witness["symmetries"]]
    for entry in witness["decoder"]:
        kept = dict.fromkeys(entry["kept"], 0) if form == "unlabelled" else entry["kept"]
        texts = [entry["function"], *entry.get("largest_samples", [])]
        samples = [{(x, int(label)) for x, label in enumerate(text) if label != "*"} for text in texts]
        pending.append([{(names.index(name), label) for name, label in kept.items()}, *samples])
    for entry in pending:
        kept, function, *largest = map(frozenset, entry)
        if (key := brute.seen(kept, form)) not in decoder:
            decoder[key] = tuple(label for _, label in sorted(function))
            for sample in {kept.union(more) for each in largest for more in subsets(each - kept)}:
                assert compressor.setdefault(sample, kept) == kept
            pending += ([{moves.get(x, x) for x in part} for part in entry] for moves in symmetries)
    return decoder, compressor


def check_scheme(witness, rows, size, form):
    on_points = {tuple(row[int(name) - 1] for name in witness["on_points"]) for row in rows}
    assert len(on_points) == len(rows)
    assert brute.is_scheme(on_points, len(witness["on_points"]), size, form, *read_scheme(witness, form))


def settled(rows, points, form):
    """The value and the witness, whose scheme has been checked."""
    asked = question(NAMES[form], matrix(rows, points))
    found = list(metered_results(asked, Run()))
    assert found[-1].value is not None
    assert all(later.is_within(earlier) for earlier, later in pairwise(found))
    witness = asked.witness(found[-1])
    if rows:
        check_scheme(witness, rows, int(found[-1].value), form)
    return found[-1].value, witness


@every_form
@pytest.mark.parametrize("most_points", [3, pytest.param(4, marks=pytest.mark.slow)])
def test_every_small_class(form, most_points):
    for rows, points in UP_TO_FOUR:
        if points <= most_points:
            assert settled(rows, points, form)[0] == brute.compression(rows, points, form)


@every_form
@pytest.mark.parametrize("classes", [2, pytest.param(40, marks=pytest.mark.slow)])
def test_classes_on_five_points_and_their_images(form, classes):
    rng = random.Random(0)
    for _ in range(classes):
        rows, order, flips = (
            rng.sample(functions(5), rng.randint(4, 9)),
            rng.sample(range(5), 5),
            rng.choice(functions(5)),
        )
        image = [tuple(row[x] ^ flips[x] for x in order) for row in rows]
        assert settled(rows, 5, form)[0] == settled(image, 5, form)[0] == brute.compression(rows, 5, form)


@every_form
def test_constant_and_repeated_points_change_nothing(form):
    rows = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 1, 1), (1, 1, 1)]
    padded = [(a, 1 - a, b, c, 1) for a, b, c in rows]
    assert settled(padded, 5, form)[0] == brute.compression(padded, 5, form) == brute.compression(rows, 3, form)


def test_warmuths_class():
    values = {form: settled(WARMUTH, 5, form)[0] for form in NAMES}
    assert values == {"labelled": 2, "unlabelled": 3, "proper": 2, "stable": 2}
    assert "A scheme for compression, up to its symmetries" in str(verifier.profile(WARMUTH, only="compression"))


@every_form
def test_both_searches_under_many_groups(form):
    """The local search finds just what the solver does, and every scheme can be read back from its orbits."""
    rows, schemes = [row for row in functions(4) if form != "unlabelled" or sum(row) <= 2], 0
    samples = Samples(matrix(rows, 4), form)
    for group in Subgroups(samples, 0).draw(12):
        if scheme := search_for(Decoder(samples, 2, group)).scheme():
            with Run().metered().active():
                for found in scheme, symmetric_scheme(samples, 2, group):
                    check_scheme(named_scheme(samples, found, list("1234")), rows, 2, form)
            schemes += len(group) > 1
    assert schemes


@every_form
def test_a_class_with_too_many_points_for_an_array_of_samples(form):
    found = verifier.profile("half-intervals:points=16", only=NAMES[form]).parameters[NAMES[form]]
    assert found.value == 1


@pytest.mark.parametrize(
    "points", [6, pytest.param(9, marks=pytest.mark.slow), pytest.param(10, marks=pytest.mark.slow)]
)
def test_cubes_that_need_symmetry(points):
    value, witness = settled(functions(points), points, "labelled")
    assert (value, bool(witness["symmetries"])) == (2 if points == 6 else 3, True)


@pytest.mark.slow
def test_more_sizes_than_could_ever_be_tried():
    rows = [[int(x == y) for x in range(1100)] for y in range(1100)]
    attempts = Attempts(Samples(matrix(rows, 1100), "proper"), 600, 1099, 0)
    with pytest.raises(Spent), Run().metered(10**5).active():
        next(attempts.improvements())
    assert (attempts.lower, attempts.upper) == (600, 1099)
