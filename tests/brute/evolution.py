"""Valiant's mutator from its definition. A landscape is the dictionary that its TOML file holds."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from math import lcm, prod

UNIT = Fraction(1, 8)
"""The performances, tolerances and errors that `adversarial` is given are by default multiples of this."""


def performance(values, target, weights):
    return sum(Fraction(v) * label * w for v, label, w in zip(values, target, weights, strict=True)) / sum(weights)


def select(entry, state, estimates):
    """The distribution of the next state."""
    tolerance = Fraction(entry["tolerance"])
    beneficial = [r for r in estimates if estimates[r] >= estimates[state] + tolerance]
    pool = beneficial or [r for r in estimates if abs(estimates[r] - estimates[state]) < tolerance]
    total = sum(Fraction(entry["neighbours"][r]) for r in pool)
    return frozenset((r, Fraction(entry["neighbours"][r]) / total) for r in pool)


def exact(table, state, target, weights):
    entry = table[state]
    return [select(entry, state, {r: performance(table[r]["values"], target, weights) for r in entry["neighbours"]})]


def sampled(size):
    def estimates(values, target, weights):
        """Every sequence of points, with every outcome of the coin on each."""
        draws = [
            (coin * label, Fraction(weight, sum(weights)) * (1 + coin * Fraction(value)) / 2)
            for value, label, weight in zip(values, target, weights, strict=True)
            for coin in (-1, 1)
        ]
        found = Counter()
        for sample in product(draws, repeat=size):
            found[Fraction(sum(score for score, _ in sample), size)] += prod(chance for _, chance in sample)
        return found.items()

    def steps(table, state, target, weights):
        entry, moves = table[state], Counter()
        names = list(entry["neighbours"])
        for outcome in product(*(estimates(table[r]["values"], target, weights) for r in names)):
            for r, chance in select(entry, state, {r: v for r, (v, _) in zip(names, outcome, strict=True)}):
                moves[r] += chance * prod(likelihood for _, likelihood in outcome)
        return [moves.items()]

    return steps


def adversarial(error, strict=False, unit=UNIT):
    """Estimates run over a grid that meets every region between the boundaries."""
    reach = int(4 * error / unit) - strict
    errors = [k * unit / 4 for k in range(-reach, reach + 1)]

    @cache
    def leads(gain, tolerance):
        """What a true lead over the baseline may seem. Leads on the same side of both boundaries are selected alike."""
        return list({(gain + e >= tolerance, gain + e <= -tolerance): gain + e for e in errors}.values())

    def steps(table, state, target, weights):
        entry, found = table[state], set()
        tolerance = Fraction(entry["tolerance"])
        truth = {r: performance(table[r]["values"], target, weights) for r in entry["neighbours"]}
        for baseline_error in errors:
            baseline = truth[state] + baseline_error
            choices = [[0] if r == state else leads(truth[r] - baseline, tolerance) for r in truth]
            found |= {select(entry, state, dict(zip(truth, chosen, strict=True))) for chosen in product(*choices)}
        return found

    return steps


def success(landscape, start, target, weights, goal, generations, steps=exact, ever=False):
    table = landscape["representations"]
    options = cache(lambda state: steps(table, state, target, weights))

    @cache
    def chance(state, left):
        good = performance(table[state]["values"], target, weights) > goal
        if not left or (ever and good):
            return Fraction(good)
        return min(sum(p * chance(r, left - 1) for r, p in moves) for moves in options(state))

    return chance(start, generations)


def random_landscape(generator, points=2, states=4, most_neighbours=3):
    """Values are multiples of 1/2, so performances are multiples of `UNIT` when the weights sum to 4."""
    names, table = [f"r{k}" for k in range(states)], {}
    for name in names:
        others = [other for other in names if other != name]
        around = [
            name,
            *generator.sample(others, min(len(others), generator.randint(0, 2 * most_neighbours), most_neighbours)),
        ]
        generator.shuffle(around)
        weights = [generator.randint(1, 5) for _ in around]
        table[name] = {
            "values": [str(Fraction(generator.randint(-2, 2), 2)) for _ in range(points)],
            "tolerance": str(generator.randint(1, 6) * UNIT),
            "neighbours": {r: str(Fraction(w, sum(weights))) for r, w in zip(around, weights, strict=True)},
        }
    return {"start": names[0], "representations": table}


def grid(points, total):
    """Every way to share so many units among the points."""
    return [weights for weights in product(range(total + 1), repeat=points) if sum(weights) == total]


def faces(landscape, target, goal):
    """A distribution on three points in every face, of any dimension, that the comparisons cut the simplex into.

    These are the corners where two lines meet, the middles of the edges between them, and a hair to either side.
    """
    table = landscape["representations"]
    signed = {r: [Fraction(v) * label for v, label in zip(table[r]["values"], target, strict=True)] for r in table}
    lines = {(1, 0, 0), (0, 1, 0), (0, 0, 1)} | {tuple(v - goal for v in values) for values in signed.values()}
    for r, entry in table.items():
        for other, sign in product(entry["neighbours"], (1, -1)):
            gains = (b - a for a, b in zip(signed[r], signed[other], strict=True))
            lines.add(tuple(gain + sign * Fraction(entry["tolerance"]) for gain in gains))
    lines = [line for line in lines if min(line) <= 0 <= max(line) and any(line)]

    def side(line, point):
        return sum(a * x for a, x in zip(line, point, strict=True))

    found = []
    for a in lines:
        crossings = ([a[k - 2] * b[k - 1] - a[k - 1] * b[k - 2] for k in range(3)] for b in lines)
        corners = {tuple(Fraction(x) / sum(point) for x in point) for point in crossings if sum(point)}
        corners = sorted(corner for corner in corners if min(corner) >= 0)
        found += corners
        for ends in pairwise(corners):
            middle = [(x + y) / 2 for x, y in zip(*ends, strict=True)]
            across = [(x - Fraction(sum(a), 3)) / 10**12 for x in a]
            found += [tuple(x + k * step for x, step in zip(middle, across, strict=True)) for k in (-1, 0, 1)]
    by_face = {tuple((side(line, p) > 0) - (side(line, p) < 0) for line in lines): p for p in found if min(p) >= 0}
    return list(by_face.values())


def _landscape_in(states):
    """A state with no neighbours stays. Each has a copy for each place in a list, since it may stand there twice."""
    table, places = {}, range(max(len(state.get("neighbours") or "1") for state in states))
    for (number, state), place in product(enumerate(states), places):
        (_, staying), *others = state.get("neighbours") or [(number, 1)]
        moving = {(r, 0 if (r, k) == (number, place) else k): p for k, (r, p) in enumerate(others, 1)}
        tolerance = Fraction(state["tolerance"] if others else 1)
        table[number, place] = {**state, "tolerance": tolerance, "neighbours": {(number, place): staying} | moving}
    return {"representations": table}


def certified_chance(question, targets, weights):
    """The value of a certificate's question. With no `weights` it is over all distributions, on three points."""
    landscape, goal = _landscape_in(question["states"]), 1 - Fraction(question["epsilon"])
    entries, chances = landscape["representations"].values(), [Fraction(1)]
    for target, start in product(targets, question["starts"]):
        for each in [weights] if weights else faces(landscape, target, goal):
            steps = sampled(int(question["samples"])) if question.get("samples") else exact
            if error := Fraction(question.get("error") or question.get("error_below") or 0):
                numbers = [x for e in entries for x in (e["tolerance"], performance(e["values"], target, each), error)]
                unit = Fraction(1, lcm(*(number.denominator for number in numbers)))
                steps = adversarial(error, not question.get("error"), unit)
            generations = int(question["generations"])
            chances.append(success(landscape, (start, 0), target, each, goal, generations, steps, question["ever"]))
    return min(chances)
