"""The value of the question in a certificate, by the definitions. Parts that do not fit together are an error."""

import json
import math
import re
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, count, product

from tests.brute import csq, degrees, evolution, games, learning, margins, searches, weights
from tests.brute.families import by_definition
from tests.brute.parameters import parameter_value

LONGEST = 6
"""Stands for any length. The tests name no longer word, and their automata differ on shorter ones."""
ON_ANY_LENGTH = ("consistent", "smallest", "run")
"""The other kinds are defined on finitely many points only."""

defined = cache(by_definition)
worst_share = cache(games.worst_share)


def words(domain):
    longest = LONGEST if domain["length"] is None else domain["length"]
    return [word for size in range(longest + 1) for word in product(domain["letters"], repeat=size)]


def names(domain):
    if "n" in domain:
        return ["".join(bits) or "ε" for bits in product("01", repeat=domain["n"])]
    if "letters" in domain:
        separator = "" if all(len(letter) == 1 for letter in domain["letters"]) else " "
        return [separator.join(word) or "ε" for word in words(domain)]
    return domain["points"]


def numbered(size):
    return [str(number) for number in range(1, size + 1)]


def position(name, domain):
    if "letters" in domain and all(len(letter) == 1 for letter in domain["letters"]):
        name = name.replace(" ", "")
    return names(domain).index(name or "ε")


def sizes(raw, domain):
    """The least size of each concept, a tuple of 0 and 1 in the order of the domain."""
    points = names(domain)
    own_points, concepts = _as_written(raw, domain)
    assert len(own_points) == len(points)
    assert all(len(concept) == len(points) for concept in concepts)
    if set(points) != set(own_points) and numbered(len(points)) in (points, own_points):
        return concepts
    order = [own_points.index(name) for name in points]
    return {tuple(concept[x] for x in order): size for concept, size in concepts.items()}


def _as_written(raw, domain):
    """The names of the points that a class is on, and its concepts. What it leaves out is the domain's."""
    points = names(domain)
    if isinstance(raw, list):
        return points, {tuple(map(int, row)): 0 for row in raw}
    name, _, body = raw.partition(":")
    n = domain.get("n", len(points).bit_length() - 1)
    if name == "table":
        return points, {tuple(map(int, body)): 0}
    if name == "formula":
        named = domain.get("variables") or sorted(set(re.findall(r"\b[a-z]+\b", body)))
        called = [*enumerate(named), *((v, f"x{v + 1}") for v in range(n))]
        values = ({variable: x[v] for v, variable in called} for x in product((0, 1), repeat=n))
        return names({"n": n}), {tuple(eval(body, variables) & 1 for variables in values): 0}
    if name == "automaton":
        return points, {tuple(_accepts(body, word) for word in words(domain)): 0}
    settings = dict(setting.split("=") for setting in body.split(",") if setting)
    if name in ("dfa", "nfa", "cfg"):
        letters = domain.get("letters", "01")
        if int(settings.setdefault("letters", len(letters))) != len(letters):
            letters = [str(letter) for letter in range(int(settings["letters"]))]
        length = int(settings.setdefault("length", len(words(domain)[-1]) if "letters" in domain else -1))
        points = names({"letters": letters, "length": length})
    elif name in ("singletons", "half-intervals"):
        points = numbered(int(settings.setdefault("points", len(points))))
    elif name == "boxes":
        grid = list(product(numbered(int(settings["side"])), repeat=int(settings["dimensions"])))
        points = [f"({' '.join(x)})" for x in grid] if int(settings["dimensions"]) > 1 else numbered(len(grid))
    elif name == "all":
        points = names({"n": int(settings["n"])}) if "n" in settings else points
        return points, dict.fromkeys(product((0, 1), repeat=len(points)), 0)
    else:
        points = names({"n": n if name == "ghr" else int(settings.setdefault("n", n))})
    return points, defined(f"{name}:" + ",".join(f"{key}={value}" for key, value in settings.items()))


def _accepts(automaton, word):
    moves = {state: edges for state, *edges in map(str.split, automaton.split(";"))}
    states = list(moves)[:1]
    for letter in word:
        states = [to for to in moves if any(f"{letter}>{to.rstrip('*')}" in moves[state] for state in states)]
    return int(any(state.endswith("*") for state in states))


@cache
def margin(concept, basis):
    """The least, over distributions, of the strongest correlation: handed to z3 as it stands."""
    import z3

    shares, strongest, problem = z3.RealVector("p", len(concept)), z3.Real("t"), z3.Optimize()
    problem.add(strongest >= 0, z3.Sum(shares) == 1, *(share >= 0 for share in shares))
    for function in basis:
        correlation = z3.Sum([a * b * share for a, b, share in zip(concept, function, shares, strict=True)])
        problem.add(correlation <= strongest, -correlation <= strongest)
    problem.minimize(strongest)
    assert problem.check() == z3.sat
    return problem.model()[strongest].as_fraction()


def weight(concept, basis):
    if not margin(concept, basis):
        return math.inf
    return next(most for most in count(1) if weights.weight(concept, basis, most) == most)


def signs(functions):
    return tuple(sorted(tuple(2 * label - 1 for label in function) for function in functions))


def _in_profile(question, name):
    concepts, points = tuple(sizes(question["class"], question["domain"])), len(names(question["domain"]))
    if not name.startswith("projected("):
        return parameter_value(name, concepts, points)
    parts = (kept for size in range(1, points + 1) for kept in combinations(range(points), size))
    restricted = ((tuple({tuple(concept[x] for x in kept) for concept in concepts}), len(kept)) for kept in parts)
    return max(parameter_value(name[len("projected(") : -1], *part) for part in restricted)


def _in_profiles(question, name):
    parameter, _, label = name.partition(" of ")
    return _in_profile(question["classes"][label], parameter)


VALUE_OF = {"profile": _in_profile, "profiles": _in_profiles, "refute": searches.refuted, "find": searches.found}
"""For each further kind, a function from a question and the name of a value ("" for a single one) to that value."""


def chance_of_success(question, _):
    return _chance_of_success(json.dumps(question))


@cache
def _chance_of_success(text):
    question = json.loads(text)
    domain, given = question["domain"], question.get("distribution") or {}
    shares = {position(name, domain): Fraction(share) for name, share in given.items()}
    weights = given and [shares.get(point, 0) for point in range(len(names(domain)))]
    return evolution.certified_chance(question, signs(sizes(question["class"], domain)), weights)


VALUE_OF["evolve"] = chance_of_success
VALUE_OF["relations"] = searches.gap


def _in_table(question, name):
    if name != "refuted":
        return _in_profiles(question, name)
    claim = re.sub(r"projected\(\w+\)|[a-z_]+", lambda word: f"value({word[0]!r})", question["claim"])
    for label, profile in question["classes"].items():
        settings = question["settings"].get(label, {})
        value = lambda name: Fraction(settings.get(name) or _in_profile(profile, name))  # noqa: B023, E731
        if not eval(claim, {"value": value}):
            return 1
    return 0


def _fitting(question):
    domain = question["domain"]
    sample = {position(name, domain): label for name, label in question["sample"].items()}
    fitting = set(learning.fitting(sizes(question["class"], domain), sample))
    return fitting if question.get("language") is None else fitting & set(sizes(question["language"], domain))


def worst_run(question, _):
    domain, q = question["domain"], question.get("q")
    concepts, hypotheses = (list(sizes(question[key], domain)) for key in ("class", "hypotheses"))
    targets = concepts if question.get("target") is None else list(sizes(question["target"], domain))
    least = 1 / (16 * Fraction(q)) if q else 0
    ask = partial(learning.query, question["learner"], concepts, hypotheses, least, question["hypotheses"] == "all")
    return max((learning.run_length(ask, concepts, target, question["teacher"]) for target in targets), default=0)


VALUE_OF |= {"table": _in_table, "count": lambda question, _: len(_fitting(question)), "worst-run": worst_run}


def are_true(kind, question, claims):
    """Whether all the bounds, by name, hold."""
    if kind == "worst-run" and (question["learner"] not in learning.PLAIN or question["teacher"] == "random"):
        return True  # the file then says that it does not show whose queries or replies these are
    if kind in ("consistent", "smallest") and "unique" in claims:
        (lower, upper), claims = claims["unique"], {name: ends for name, ends in claims.items() if name != "unique"}
        return lower <= (len(_fitting(question)) == 1) <= upper and (not claims or are_true(kind, question, claims))
    if kind in VALUE_OF:
        return all(lower <= VALUE_OF[kind](question, name) <= upper for name, (lower, upper) in claims.items())
    return set(claims) == {""} and allows(kind, question, *claims[""])


def allows(kind, question, lower, upper):
    """Whether the claim is true."""
    question = {key: part for key, part in question.items() if part is not None}
    domain = question["domain"]
    if domain.get("length", 0) is None and kind not in ON_ANY_LENGTH:
        return False
    points = names(domain)
    concepts = sizes(question["class"], domain)
    hypotheses = list(sizes(question.get("hypotheses", []), domain))
    sample = {position(name, domain): label for name, label in question.get("sample", {}).items()}
    fitting = learning.fitting(concepts, sample)
    if "language" in question:
        fitting = set(fitting) & set(sizes(question["language"], domain))
    if kind == "consistent":
        return lower == upper and any(concepts[concept] <= upper for concept in fitting)
    if kind == "run":
        (target,) = sizes(question["target"], domain)
        return target in concepts and target in hypotheses and 1 <= lower == upper
    if kind == "smallest":
        value = min((concepts[concept] for concept in fitting), default=math.inf)
    elif kind == "fingerprint":
        value = learning.best_share(fitting, hypotheses)
    elif kind == "worst-subclass":
        value = worst_share(tuple(fitting), tuple(hypotheses))
    elif kind == "queries":
        is_proper = set(concepts) <= set(hypotheses)
        value = (
            games.queries(list(concepts), hypotheses, len(points), question["membership"]) if is_proper else math.inf
        )
    else:
        value = _of_signs(kind, question, signs(concepts), domain)
    return lower <= value <= upper


def _of_signs(kind, question, concepts, domain):
    if kind in ("margin", "weight"):
        given = question.get("basis")
        basis = margins.default_basis(domain["n"]) if given is None else signs(sizes(given, domain))
        if kind == "margin":
            return min((margin(concept, basis) for concept in concepts), default=math.inf)
        return max((weight(concept, basis) for concept in concepts), default=0)
    if not concepts:
        return 0
    if kind == "threshold-degree":
        return max(map(degrees.threshold_degree, concepts))
    if kind == "sign-rank":
        return csq.sign_rank(concepts)
    if kind == "tradeoff":
        return csq.tradeoff(concepts)
    masses = None
    if "distribution" in question:
        given = {position(name, domain): Fraction(share) for name, share in question["distribution"].items()}
        shares = [given.get(x, 0) for x in range(len(names(domain)))]
        masses = [int(share * math.lcm(*(part.denominator for part in shares))) for share in shares]
    return csq_dim(concepts, masses and tuple(masses), question["boolean"])


@cache
def csq_dim(concepts, masses, boolean):
    if boolean:
        return csq.boolean_csq_dim(concepts, masses)
    if masses:
        return csq.real_csq_dim(concepts, masses)
    most = csq.boolean_csq_dim(concepts)
    return next(d for d in count(1) if d == most or _real_functions_exist(concepts, d))


def _real_functions_exist(concepts, d):
    """Whether d functions into [-1, 1] give each concept a vote with margin 1/d. The products are z3's to solve."""
    import z3

    if d == 2 and not csq.is_planar(concepts):
        return False
    chosen = [z3.RealVector(f"f{j}", len(concepts[0])) for j in range(d)]
    solver = z3.SolverFor("QF_NRA")
    solver.add([z3.And(value >= -1, value <= 1) for function in chosen for value in function])
    for number, concept in enumerate(concepts):
        vote = z3.RealVector(f"w{number}", d)
        solver.add([margins.dot(sides, vote) <= d for sides in product((1, -1), repeat=d)])
        columns = zip(concept, *chosen, strict=True)
        solver.add([label * margins.dot(vote, column) >= 1 for label, *column in columns])
    return solver.check() == z3.sat
