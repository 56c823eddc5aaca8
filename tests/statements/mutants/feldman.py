"""Damage to the constructions of Feldman 2008, by the statement that must notice it."""

from functools import partial

from tests.statements.mutants.damaging import Damage

advice = partial(Damage, "statistical.advice")
boolean = partial(Damage, "evolution.boolean")
boosting = partial(Damage, "margins.boosting")
communication = partial(Damage, "families.communication")
construction = partial(Damage, "evolution.construction")
correlations = partial(Damage, "evolution.correlations")
hashing = partial(Damage, "evolution.hashing")
heavy = partial(Damage, "evolution.heavy")
perceptron = partial(Damage, "statistical.perceptron")
protocol = partial(Damage, "margins.tradeoff.protocol")
recipe = partial(Damage, "evolution.recipe")
reductions = partial(Damage, "statistical.reductions")
rules = partial(Damage, "statistical.rules")
sq = partial(Damage, "dimensions.sq")
stages = partial(Damage, "evolution.stages")
tradeoff = partial(Damage, "margins.tradeoff.bounds")
weak_learner = partial(Damage, "statistical.weak")
weak_sets = partial(Damage, "margins.weak")

LOWER_BOUND = "return least_product([obstacle.fewest for obstacle in self.obstacles])"
BOUNDS = {
    "the lower bound is 1": tradeoff(LOWER_BOUND, "return 1"),
    "the lower bound is doubled": tradeoff(LOWER_BOUND, f"{LOWER_BOUND} * 2"),
    "votes are not counted": tradeoff("obstacles.by_votes(problem), ", ""),
}
ONE_POINT_OF_ADVICE = advice("            return sample\n", "            return draw(distribution, 1, generator)\n")
UNCHECKED_ADVICE = advice("if all(2 * abs(", "if any(2 * abs(")
ANSWERS_SWAPPED = construction("self._update(state.state, answer)", "self._update(state.state, 1 - answer)")
NO_TIME_FOR_THE_HYPOTHESIS = recipe(
    "run = cost.coins + self.queries(cost) + 1", "run = cost.coins + self.queries(cost)"
)
OFFSET_IGNORED = reductions("Cut(cut.value - offset, cut.strict)", "Cut(cut.value, cut.strict)")
NEGATION_IGNORED = reductions("bool(answer) != (_next_cut(query, passed) < 0)", "bool(answer)")
SIGN_IGNORED = weak_learner("function if sign > 0 else negated(function)", "function")
SEED_IGNORED = boolean("self.family.member(int(record, 2))", "self.family.member(0)")
NOT_HASHED = boolean(
    "return hashed(self._lowered, self.family.member(int(record, 2)), self.family.bits)", "return self._lowered"
)

MUTANTS = {
    "lemma-3.1": {
        "the correlational half is negated": reductions("(a - b) / 2", "(b - a) / 2"),
        "the other half is one side": reductions("(a + b) / 2", "a"),
        "the tolerance is not halved": reductions(
            "(function, query.tolerance / 2, (Cut", "(function, query.tolerance, (Cut"
        ),
        "the other half is not added": reductions("answer += self._halves(query)[1]", "pass"),
        "cuts are not moved": OFFSET_IGNORED,
    },
    "theorem-3.2": {
        "the advice is one point": ONE_POINT_OF_ADVICE,
        "the sample is one point": advice("draw(distribution, size, np.random", "draw(distribution, 1, np.random"),
        "the size is for an error of τ": advice("8 / tolerance**2", "2 / tolerance**2"),
        "there is no union bound": advice("2 * queries / failure", "2 / failure"),
        "the size is for the widest tolerance": advice("min(halves.values(), default", "max(halves.values(), default"),
        "a repeated query keeps its first tolerance": advice(
            "min(step.tolerance, halves.get(half, step.tolerance))", "halves.get(half, step.tolerance)"
        ),
        "points are drawn uniformly": Damage(
            "statistical.oracles", "[mass / distribution.total for", "[1 / len(distribution.masses) for"
        ),
    },
    "theorem-3.3": {
        "the advice is one point": ONE_POINT_OF_ADVICE,
        "one good query is enough": UNCHECKED_ADVICE,
        "the advice may be off by τ": advice("all(2 * abs(", "all(abs("),
        "only the first query is served": advice(
            "survey(learner).nodes.values()", "[survey(learner).nodes[learner.start]]"
        ),
        "the advice is not used": OFFSET_IGNORED,
    },
    "theorem-4.1": {
        "an answer is halved": correlations(
            "(*state.estimates, Fraction(answer))", "(*state.estimates, Fraction(answer) / 2)"
        ),
        "a gain of t is not beneficial": correlations(
            "gain >= neighbourhood.tolerance", "gain > neighbourhood.tolerance"
        ),
        "deleterious mutations are kept": correlations("abs(gain) < neighbourhood", "gain < neighbourhood"),
        "the bias is reversed": correlations("(1 + Fraction(answer)) / 2", "(1 - Fraction(answer)) / 2"),
        "μ is ignored": correlations("neighbourhood.chances[position] for", "Fraction(1) for"),
        "a sample has one point": correlations("if drawn != self.samples:", "if drawn != 1:"),
    },
    "lemma-4.2": {
        "comparisons are too coarse": reductions("(2 if query.cuts else 4)", "(1 if query.cuts else 2)"),
        "the grid is too coarse": reductions("cls(2 << ceil_log2", "cls(1 << ceil_log2"),
        "the grid is too fine": reductions("cls(2 << ceil_log2", "cls(4 << ceil_log2"),
        "the answer is the end of its cell": reductions(
            "Fraction(2 * cell + 1, self.cells)", "Fraction(2 * cell, self.cells)"
        ),
        "a negated query is read as it is": NEGATION_IGNORED,
    },
    "theorem-4.3": {
        "the hypothesis is seldom taken": construction(
            "{state: drift, hypothesis: 1 - drift}", "{state: 1 - drift, hypothesis: drift}"
        ),
        "tu is as printed": recipe("return self.epsilon / self.n", "return self.epsilon + Fraction(1, self.n)"),
        "there are no dummy queries": recipe(
            "max(cost.queries, math.ceil(self.n / self.epsilon))", "max(1, cost.queries)"
        ),
        "the learner gets ε itself": recipe("return self.epsilon / 2", "return self.epsilon"),
        "ε is rounded up": recipe("1 << ceil_log2(1 / self.requested)", "1 << ceil_log2(1 / self.requested) - 1"),
        "a query is added at half weight": construction(
            ".times(Fraction(1, self.queries))", ".times(Fraction(1, 2 * self.queries))"
        ),
        "answers are swapped": ANSWERS_SWAPPED,
    },
    "claim-4.4": {
        "errors may be twice as large": recipe(
            "cost.tolerance / (2 * self.queries(cost))", "cost.tolerance / self.queries(cost)"
        ),
        "the threshold is doubled": construction(
            "query.threshold / self.queries", "2 * query.threshold / self.queries"
        ),
        "a neutral step prefers the answer 1": construction(
            "self.drift, 1 - 2 * self.drift, self.drift", "self.drift, self.drift, 1 - 2 * self.drift"
        ),
        "s has no log g": recipe("12 * self.generations(cost) / self.epsilon", "12 / self.epsilon"),
        "Δ is four times as large": recipe("(8 if cost.coins else 4)", "(2 if cost.coins else 1)"),
    },
    "corollary-4.5": {
        "the perceptron makes one update": perceptron("sums += change * inputs[position]", "break"),
        "weights only grow": perceptron("length if gap > 0 else -length", "length"),
        "the tolerance ignores ε and W": perceptron("math.ceil(7 * max(1, weight) / epsilon)", "4"),
        "the distribution is taken for uniform": perceptron(
            "signs_of(basis), points", "signs_of(basis), Distribution.uniform(cube.width)"
        ),
        "the constant has no weight": perceptron(
            "np.array(self.weights(state.cells), object)", "np.array([0, *self.weights(state.cells)[1:]], object)"
        ),
        "a negated query is read as it is": NEGATION_IGNORED,
        "there is no time for the hypothesis": NO_TIME_FOR_THE_HYPOTHESIS,
    },
    "corollary-4.6": {
        "the last term is never tried": rules(
            "range(position + 1, len(self.terms))", "range(position + 1, len(self.terms) - 1)"
        ),
        "terms are too short": rules("width = min(width, cube.n)", "width = min(1, cube.n)"),
        "the tolerance is ε": rules("epsilon / (4 * len(self.terms))", "epsilon"),
        "one good query is enough for the advice": UNCHECKED_ADVICE,
        "answers are swapped": ANSWERS_SWAPPED,
    },
    "lemma-4.7": {
        "the test rejects good hypotheses": Damage(
            "statistical.guessing", '"the goal") - self.tolerance', '"the goal") + 8 * self.tolerance'
        ),
        "the coin is loaded": construction(
            "dict.fromkeys(sides, (1 - drift) / 2)", "dict(zip(sides, [(1 - drift) / 3, 2 * (1 - drift) / 3]))"
        ),
        "the learner always sees tails": construction(
            "self._after(state, side, bit, 0,", "self._after(state, side, 0, 0,"
        ),
        "the learner runs once": recipe("return ceil_log2(4 / self.epsilon)", "return 1"),
        "every hypothesis passes the test": Damage(
            "statistical.guessing", "(0, inner_state) if answer else", "(0, inner_state) if True else"
        ),
        "g has no time for coins": recipe("run = cost.coins + self.queries(cost) + 1", "run = self.queries(cost) + 1"),
    },
    "theorem-4.8": {
        "the way back stops short of the start": construction(
            "self.start if last else", "Holding(state.function) if last else"
        ),
        "errors may be as large as without restarts": recipe(
            "min(answering, self.epsilon * self.upper_tolerance / 8)", "answering"
        ),
        "foreign hypotheses are no starts": construction("[self.start, *self._foreign]", "[self.start]"),
        "hypotheses never restart": construction(
            "1 - drift} if self.recipe.restarts else {state: Fraction(1)}",
            "1 - drift} if False else {state: Fraction(1)}",
        ),
        "the test is at 1 - ε": recipe("(1 - 3 * self.epsilon / 4)", "(1 - self.epsilon)"),
        "the test is at 1 - ε/2": recipe("(1 - 3 * self.epsilon / 4)", "(1 - self.epsilon / 2)"),
        "the way back has steps of 2·tu": recipe("step = self.upper_tolerance / 2", "step = self.upper_tolerance * 2"),
        "g has no time for a late restart": recipe(
            "math.ceil((2 * run + len(self.fading)) / self.epsilon)", "2 * run + len(self.fading)"
        ),
        "the test ignores n": recipe("return 1 - self.upper_tolerance / (1 -", "return 1 - self.epsilon / (1 -"),
        "a leaf cannot restart": construction("        if not self.recipe.restarts:\n", "        if True:\n"),
    },
    "theorem-5.2": {
        "the sign is ignored": SIGN_IGNORED,
        "an answer of 1/(3d) is enough": weak_learner(
            "[above(-2 * self.advantage), 2 * self.advantage]", "[above(-self.advantage), self.advantage]"
        ),
        "the tolerance is 1/d": weak_learner("Fraction(1, 3 * dimension)", "Fraction(1, dimension)"),
        "the tolerance is 1/(4d)": weak_learner("Fraction(1, 3 * dimension)", "Fraction(1, 4 * dimension)"),
        "the last function is skipped": weak_learner(
            "position == len(self.functions):", "position == len(self.functions) - 1:"
        ),
    },
    "theorem-5.3": {
        "the hypothesis is left out": weak_sets("[*functions, step.function]", "functions"),
        "the queries are left out": weak_sets("[*functions, step.function]", "[step.function]"),
        "every answer is 1": weak_sets("reply_to(step, Fraction(0))", "reply_to(step, Fraction(1))"),
        "the bound has p for p + 1": weak_sets("max(self.queries + 1,", "max(self.queries,"),
        "the bound ignores the tolerance": weak_sets("math.ceil(1 / self.tolerance), ", ""),
    },
    "sq-dimension": {
        "correlations may be 2/d": sq("sum(masses.tolist()) // size", "2 * sum(masses.tolist()) // size"),
        "correlations must be 0": sq("sum(masses.tolist()) // size", "0"),
        "the search stops at one concept": sq("if found := found or graph.clique(orbits()):", "if found := None:"),
        "the distribution is ignored": sq("integers(list(weights.values()))", "integers([1] * len(weights))"),
        "the CSQ dimension counts only functions": Damage(
            "margins.csq.problem", "max(len(self), math.ceil(1 / self.margin))", "max(1, len(self) // 4)"
        ),
    },
    "theorem-5.4": {
        "boosting has a quarter of the rounds": boosting(
            "    rounds = rounds_needed(basis, margin)\n", "    rounds = rounds_needed(basis, margin) // 4 | 1\n"
        ),
        "each voter votes three times": boosting("    return voters\n", "    return voters * 3\n"),
        "points keep their weights": boosting("(point, masses[need]) for", "(point, 1) for"),
        "voters are never negated": boosting("Voter(row, correlations[row] < 0)", "Voter(row, False)"),
        "a randomised learner runs once": weak_sets("runs_needed(concepts, promise) if promise.coins else 1", "1"),
        "real functions are replaced by their signs": weak_sets("sorted({*levels, cuts} - {0})", "[dimension]"),
    },
    "corollary-5.5": {
        "the sign is ignored": SIGN_IGNORED,
        "an answer must reach 1/2": weak_learner(
            "[above(-2 * self.advantage), 2 * self.advantage]", "[above(Fraction(-3, 5)), Fraction(3, 5)]"
        ),
        "a negated query is read as it is": NEGATION_IGNORED,
        "there is no time for the hypothesis": NO_TIME_FOR_THE_HYPOTHESIS,
    },
    "lemma-5.7": {
        "Alice always sends her first message": protocol("bisect_right(ends, rng.randrange(ends[-1]))", "0"),
        "Alice sends no sign": protocol("Message(j, 1 if weight > 0 else -1)", "Message(j, 1)"),
        "Alice ignores the weights": protocol(
            "abs(weight) for j, weight in self.votes[concept]", "1 for j, weight in self.votes[concept]"
        ),
        "the sign takes no bit": protocol("ceil_log2(len(self.functions)) + 1", "ceil_log2(len(self.functions))"),
        "the advantage is doubled": protocol("Fraction(least, 2 * total)", "Fraction(least, total)"),
        "the cost leaves out the advantage": protocol(
            "self.bits + sympy.log(1 / sympy.Rational(self.advantage), 2)", "sympy.Integer(self.bits)"
        ),
    },
    "lemma-5.8": {
        **BOUNDS,
        "the lines of x weigh alike": communication("- 1) << i for i, line", "- 1) for i, line"),
        "ties go the other way": communication(
            "Threshold(self.domain, (1, *weights))", "Threshold(self.domain, (-1, *weights))"
        ),
    },
    "lemma-5.9": {
        **BOUNDS,
        "the largest index decides": communication(
            "DecisionList(self.domain, rules, False)", "DecisionList(self.domain, rules[::-1], False)"
        ),
        "the default is true": communication(
            "DecisionList(self.domain, rules, False)", "DecisionList(self.domain, rules, True)"
        ),
    },
    "fact-a.2": {
        "the seed is twice as long": hashing("return self.k * self.degree", "return 2 * self.k * self.degree"),
        "the modulus is reducible": hashing("return [power for _, power in factors] == [1]", "return True"),
        "products carry": hashing(
            "field_product(value, point, reduction) ^ coefficient", "value * point + coefficient"
        ),
        "a coefficient is dropped": hashing("reversed(coefficients)", "reversed(coefficients[:2])"),
        "a value has a bit too few": hashing("value & (1 << self.bits) - 1", "value & (1 << self.bits - 1) - 1"),
    },
    "theorem-a.3": {
        "Compare is off by one": boolean("<< bits - 1) // value.denominator", "<< bits - 1) // value.denominator + 1"),
        "the hash covers one sample": boolean("return neighbours * generations * samples", "return samples"),
        "w is linear in the draws": boolean("2 * draws * (draws - 1) / epsilon", "draws / epsilon"),
        "N′ ignores its seed": SEED_IGNORED,
        "N′ is not hashed": NOT_HASHED,
        "the seed is loaded": boolean(
            'dict.fromkeys("01", (1 - self.drift) / 2)', '{"0": (1 - self.drift) / 4, "1": 3 * (1 - self.drift) / 4}'
        ),
        "N′ flips half of its seed": boolean(
            "super().__init__(family.seed_bits,", "super().__init__(family.seed_bits // 2,"
        ),
        "N′ drops to the start in one step": stages("math.ceil(2 * (1 - lowest) / width)", "1"),
        "the delay leaves out the way down": boolean("self.steps + self._lowered.steps", "self.steps"),
    },
    "lemma-a.4": {
        "heavy points count as light too": heavy("if mass * w < distribution.total]", "]"),
        "a neutral mark prefers 0": heavy(
            '{"0": self.drift, "1": 1 - 2 * self.drift}', '{"1": self.drift, "0": 1 - 2 * self.drift}'
        ),
        "the second stage is dropped": heavy("rest if light and rest else _still", "rest if False else _still"),
        "the second stage forgets the record": heavy(
            "lambda function: self._fixed(record, function)", "lambda function: function"
        ),
        "the second stage keeps its tolerances": heavy("function), self._share)", "function))"),
        "the second stage ignores its seed": SEED_IGNORED,
        "the second stage is not hashed": NOT_HASHED,
        "a point of weight 1/w is not heavy": heavy("mass * w >= distribution.total", "mass * w > distribution.total"),
        "the first stage has twice the tolerance": heavy(
            "len(self.heavy), Fraction(1, w)", "len(self.heavy), Fraction(2, w)"
        ),
    },
}
