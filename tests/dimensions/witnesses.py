"""Comparing the results and the witness of a parameter with brute force."""

from fractions import Fraction
from itertools import combinations, pairwise

import pytest

from tests.brute import parameters as brute
from tests.brute.games import fitting, functions, share, shatters, subsets
from tests.matrices import best, matrix, question
from verifier.model.bounds import Undefined
from verifier.model.run import Run
from verifier.quantities.evaluating import metered_results

TINY = [(rows, points) for points in range(3) for rows in subsets(functions(points))] + [((), 3), ((), 4)]
UP_TO_FOUR = TINY + [(rows, points) for points in (3, 4) for rows in brute.classes_up_to_symmetry(points)]


def concept(text):
    return tuple(map(int, text))


def sample(named):
    return [(int(name) - 1, label) for name, label in named.items()]


def teaching_sets(entries):
    return [(concept(entry["concept"]), sample(entry["sample"])) for entry in entries]


def paths(node, nodes=None, above=()):
    node = node if nodes is None else nodes[node]
    if "concept" in node:
        return [(concept(node["concept"]), above)]
    return [path for b in (0, 1) for path in paths(node[str(b)], nodes, (*above, (int(node["point"]) - 1, b)))]


def longest_run(strategy, rows, number=0, alive=None):
    """Plays a learner's strategy that uses no symmetry."""
    node, alive = strategy["nodes"][number], rows if alive is None else alive
    assert set(alive) <= set(fitting(rows, sample(node["sample"])))
    if "hypothesis" in node:
        assert concept(node["hypothesis"]) in rows
        replies = [(x, 1 - b) for x, b in enumerate(concept(node["hypothesis"]))]
    elif "membership" in node:
        replies = [(int(node["membership"]) - 1, b) for b in (0, 1)]
    else:
        return plain_run(alive)
    leads = {(int(reply["point"]) - 1, reply["label"]): reply["node"] for reply in node["replies"]}
    lefts = {reply: fitting(alive, [reply]) for reply in replies}
    return 1 + max(
        longest_run(strategy, rows, leads[r], left) if r in leads else plain_run(left) for r, left in lefts.items()
    )


def plain_run(alive):
    return min(len(alive), 1 + sum(len(set(column)) > 1 for column in zip(*alive, strict=True)))


def check_witness(name, witness, rows, value):
    match name:
        case "vc":
            assert len(witness["shattered"]) == value
            assert shatters(rows, [int(x) - 1 for x in witness["shattered"]])
        case "littlestone":
            assert all(len(s) == value and c in fitting(rows, s) for c, s in paths(witness["mistake_tree"]))
        case "mq":
            found = paths(0, witness["decision_tree"])
            assert all(fitting(rows, s) == (c,) for c, s in found)
            assert (len(found), max(len(s) for _, s in found)) == (len(rows), value)
        case "teaching" | "min_teaching":
            found = teaching_sets([witness, *witness.get("teaching_sets", [])])
            assert all(fitting(rows, s) == (c,) and len(s) <= value for c, s in found)
            assert brute.fewest_points(rows, found[0][0], 1) == value
            assert name == "min_teaching" or {c for c, _ in found[1:]} == set(rows)
        case "rtd":
            left = list(rows)
            for c, s in teaching_sets(witness["plan"]):
                assert (fitting(left, s), len(s) <= value) == ((c,), True)
                left.remove(c)
            assert not left
            assert brute.min_teaching(list(map(concept, witness["hard_subclass"])), None) == value
        case "nctd":
            found = teaching_sets(witness["teaching_sets"])
            assert sorted(c for c, s in found if len(s) <= value and fitting([c], s)) == sorted(rows)
            assert not any(fitting([c], t) and fitting([d], s) for (c, s), (d, t) in combinations(found, 2))
        case "extended_teaching" | "consistency" if value:
            function, s, left = concept(witness["function"]), sample(witness["sample"]), name != "consistency"
            assert fitting([function], s)
            assert len(fitting(rows, s)) <= left
            assert len(s) == brute.fewest_points(rows, function, left) == value
        case "star" | "hollow_star" if value:
            s = sample(witness["sample"])
            assert len(s) == len(witness["neighbours"]) == value
            assert concept(witness["centre"]) in fitting(rows, s) if name == "star" else not fitting(rows, s)
            for x, text in sample(witness["neighbours"]):
                assert concept(text) in fitting(rows, [(y, b ^ (x == y)) for y, b in s])
        case "eq" | "eq_mq" if rows[0] and not witness["learner"]["symmetries"]:
            assert longest_run(witness["learner"], rows) == witness["adversary"]["nodes"][0]["queries"] == value
        case "fingerprint":
            assert share(list(map(concept, witness["subclass"])), rows) == value
        case "sq_dim":
            assert len(witness["uncorrelated"]) == value
            assert brute.uncorrelated(list(map(concept, witness["uncorrelated"])))
        case _:
            check_structure(name, witness, rows, value)


def mistakes(nodes, number=0):
    node = nodes[number]
    return 0 if "concept" in node else max(mistakes(nodes, node[str(b)]) + (b != node["predict"]) for b in (0, 1))


def check_structure(name, witness, rows, value):
    match name:
        case "dual_vc" if value > 0:
            chosen = list(map(concept, witness["shattered"]))
            assert set(chosen) <= set(rows)
            assert list(map(concept, witness["patterns"])) == list(functions(value))
            assert all(tuple(c[int(x) - 1] for c in chosen) == concept(p) for p, x in witness["patterns"].items())
        case "threshold_dim":
            steps = [(concept(step["concept"]), int(step["point"]) - 1) for step in witness["staircase"]]
            assert len(steps) == value
            assert all(
                c in rows and c[x] == (j <= i) for i, (c, _) in enumerate(steps) for j, (_, x) in enumerate(steps)
            )
        case "eluder" if value:
            centre, points = concept(witness["centre"]), [int(step["point"]) - 1 for step in witness["sequence"]]
            assert (centre in rows, len(points)) == (True, value)
            for i, step in enumerate(witness["sequence"]):
                differing = [*brute.on(centre, points[:i]), (points[i], 1 - centre[points[i]])]
                assert concept(step["concept"]) in fitting(rows, differing)
        case "self_directed" | "randomized_littlestone":
            found = paths(0, witness["decision_tree"])
            assert all(fitting(rows, s) == (c,) for c, s in found)
            half_depth = sum(Fraction(len(s), 2 << len(s)) for _, s in found)
            assert value == (mistakes(witness["decision_tree"]) if name == "self_directed" else half_depth)
        case "graph_degree":
            centre = concept(witness["concept"])
            flipped = {tuple(b ^ (str(y + 1) == x) for y, b in enumerate(centre)) for x in witness["flips"]}
            assert ({centre, *flipped} <= set(rows), len(flipped)) == (True, value)
        case "graph_density":
            part = set(map(concept, witness["densest"]))
            assert (part <= set(rows), Fraction(len(brute.graph_edges(part)), len(part))) == (True, value)
        case "extremal":
            found = {frozenset(int(x) - 1 for x in chosen) for chosen in witness["shattered_sets"]}
            assert all(shatters(rows, chosen) for chosen in found)
            assert len(found) == len(rows) + 1 - value
        case "maximum" if witness["sauer_bound"] == len(rows):
            chosen = [int(x) - 1 for x in witness.get("shattered", [])]
            assert shatters(rows, chosen)
            assert (len(chosen) == witness["least_vc"]) == value
        case "intersection_closed" if not value:
            one, other = map(concept, witness["pair"])
            assert {one, other, tuple(map(min, one, other))} & set(rows) == {one, other}


def check(name, rows, points):
    value = brute.DEFINITIONS[name](rows, points)
    if value is None:
        with pytest.raises(Undefined):
            best(name, matrix(rows, points))
        return
    asked = question(name, matrix(rows, points))
    found = list(metered_results(asked, Run()))
    assert all(result.lower.value <= value <= result.upper.value for result in found)
    assert all(a.lower.value <= b.lower.value and a.upper.value >= b.upper.value for a, b in pairwise(found))
    assert found[-1].value == value
    witness = asked.witness(found[-1])
    if rows:
        check_witness(name, witness, rows, value)
