"""Damage to the constructions of Gavaldà 1994, by the statement that must notice it."""

from functools import partial

from tests.statements.mutants.damaging import Damage

adversaries = partial(Damage, "equivalence.adversaries")
approximate = partial(Damage, "oracles.approximate")
engine = partial(Damage, "oracles.engine")
figure_one = partial(Damage, "equivalence.figure_one")
hashing = partial(Damage, "oracles.hashing")
learners = partial(Damage, "equivalence.learners")
oracles = partial(Damage, "equivalence.oracles")
paper = partial(Damage, "equivalence.paper")
solving = partial(Damage, "oracles.solving")
stockmeyer = partial(Damage, "equivalence.stockmeyer")
subclass = partial(Damage, "equivalence.worst_subclass")
surveying = partial(Damage, "oracles.surveying")
tally = partial(Damage, "oracles.tally")
theorem_4 = partial(Damage, "statements.gavalda.theorem_4")
wrapper = partial(Damage, "equivalence.wrapper")

ABSORB = "sample = sample.plus(counterexample, not ask.hypothesis.label(counterexample))"
FORGETS = figure_one(ABSORB, ABSORB.replace("= sample", "= NO_SAMPLE"))
LEARNS_NOTHING = figure_one(ABSORB, "pass")
NO_LENGTH_TEST = figure_one("if counterexample not in ask.tally.domain:", "if False:")
GIVES_UP = figure_one("Halt.NO_CONCEPT if ask.only else None", "Halt.NO_CONCEPT if len(sample) > 1 else None")
ANY_HYPOTHESIS = figure_one("oracles.hypothesis(sample, tally, needed)", "oracles.smallest(sample)")
KEEPS_ITS_SAMPLE = figure_one("sample, halt = absorb(", "_, halt = absorb(")
MISCOUNTS = tally("len(matrix), matrix.ones(),", "len(matrix), len(matrix) - matrix.ones(),")

MUTANTS = {
    "definition-6": {
        "a share of α is a fingerprint": oracles(
            "choices[-1].share >= (threshold or 0)", "choices[-1].share > (threshold or 0)"
        ),
        "only the first point is judged": tally("point = int(agreeing.argmin())", "point = 0"),
        "the first hypothesis is taken for the best": engine(
            "listing.representation(int(rows[0]))", "listing.representation(0)"
        ),
        "concepts are not cut to the word length": paper(
            "languages.resized(n).cut(n)", "languages.resized(n).cut(n + 1)"
        ),
        "a subclass's value is one concept too high": subclass(
            "Fraction(size - left[needed[-1]], size)", "Fraction(size - left[needed[-1]] + 1, size)"
        ),
    },
    "theorem-1": {
        "the adversary says YES to a share of 1/2": adversaries(
            "None if choice.share == 1", "None if 2 * choice.share >= 1"
        ),
        "the adversary forgets its replies": adversaries(
            "self.subclass.take(self.subclass.agreeing(sample))", "self.subclass"
        ),
        "the adversary takes any point": adversaries("else choice.point", "else 0"),
        "the first subclass is taken for the worst": subclass(
            "if board.listed is None or worst.value == least_possible(board):", "if True:"
        ),
    },
    "theorem-2": {
        "the loop keeps its old sample": KEEPS_ITS_SAMPLE,
        "line 15 takes any hypothesis": ANY_HYPOTHESIS,
        "the learner keeps one counterexample": FORGETS,
        "the learner gives up": GIVES_UP,
        "line 15 has a sixteenth of its share": figure_one("return 1 / (16 * q)", "return 1 / (256 * q)"),
    },
    "i1": {
        "the loop keeps its old sample": KEEPS_ITS_SAMPLE,
        "a counterexample gets the hypothesis's label": figure_one(ABSORB, ABSORB.replace("not ", "")),
        "Cons is counted without the sample": figure_one("oracles.tally(sample)", "oracles.tally(NO_SAMPLE)"),
        "one concept is taken for none": figure_one(
            "if oracles.is_empty(sample):", "if oracles.is_empty(sample) or oracles.is_single(sample):"
        ),
        "Cons has concepts that are too large": paper("languages.resized(n).cut(n)", "languages.resized(n + 1).cut(n)"),
    },
    "i2": {
        "the loop keeps its old sample": KEEPS_ITS_SAMPLE,
        "a long counterexample does not end the run": NO_LENGTH_TEST,
        "line 15 takes any hypothesis": ANY_HYPOTHESIS,
        "line 15 has a quarter of its share": figure_one("return 1 / (16 * q)", "return 1 / (64 * q)"),
        "counterexamples are dropped": LEARNS_NOTHING,
    },
    "p1": {
        "line 8 is not asked": figure_one(
            "        if counterexample is None:\n", "        if counterexample is None or ask.only:\n"
        ),
        "a run that gives up outputs its last query": figure_one(
            "return Outcome(halt, sample)", "return Outcome(halt, sample, ask.hypothesis)"
        ),
        "the output is a smallest concept": figure_one(
            "Outcome(Halt.LEARNED, sample, ask.hypothesis)", "Outcome(Halt.LEARNED, sample, oracles.smallest(sample))"
        ),
        "the first point is taken for a YES": figure_one(
            "        if counterexample is None:\n", "        if not counterexample:\n"
        ),
    },
    "p2": {
        "the loop keeps its old sample": KEEPS_ITS_SAMPLE,
        "the learner gives up": GIVES_UP,
        "two concepts are taken for one": figure_one("only = oracles.is_single(sample)", "only = tally.total <= 2"),
        "line 15 asks too much": figure_one("return 1 / (16 * q)", "return 1 / (8 * q)"),
        "a YES gives no output": figure_one(
            "Outcome(Halt.LEARNED, sample, ask.hypothesis)", "Outcome(Halt.LEARNED, sample)"
        ),
    },
    "p3": {
        "a long counterexample does not end the run": NO_LENGTH_TEST,
        "counterexamples are dropped": LEARNS_NOTHING,
        "the loop ignores a halt": figure_one("        if halt:\n", "        if halt is Halt.NO_CONCEPT:\n"),
        "the loop keeps its old sample": KEEPS_ITS_SAMPLE,
    },
    "iterations": {
        "the loop keeps its old sample": KEEPS_ITS_SAMPLE,
        "a long counterexample does not end the run": NO_LENGTH_TEST,
        "the learner keeps one counterexample": FORGETS,
        "line 15 takes any hypothesis": ANY_HYPOTHESIS,
    },
    "approximate-counting": {
        "line 15 is promised 1/(8q)": figure_one("return 1 / (16 * q)", "return 1 / (8 * q)"),
        "labels are counted the wrong way round": MISCOUNTS,
        "a cell is not scaled up": approximate("size << level", "size"),
        "a cell is scaled up too far": approximate("size << level", "size << level + 2"),
        "a cell is taken for the whole class": approximate("if not level and (", "if ("),
        "the test is against 1/(8q)": stockmeyer("return 1 / (4 * q)", "return 1 / (8 * q)"),
        "line 15 skips its test": stockmeyer(" and choices[-1].share >= passing_ratio(q) else", " else"),
        "line 15 refuses a ratio of just 1/(4q)": stockmeyer("share >= passing_ratio(q)", "share > passing_ratio(q)"),
        "line 15 searches for too low a ratio": stockmeyer("tally, passing_ratio(q))", "tally, passing_ratio(4 * q))"),
        "the learner's cell is not scaled up": surveying(" << level,", ","),
        "a listed cell skips two constraints": hashing("odd in constraints:", "odd in constraints[2:]:"),
        "the solver drops two constraints": hashing(".copy(), parities)", ".copy(), parities[2:])"),
        "the solver's cells ignore the sample": hashing("member.require(point, label)", "pass"),
    },
    "wrapper": {
        "the size grows by two": wrapper("size += 1", "size += 2"),
        "each run starts with no sample": wrapper(
            "teacher, sample, self.threshold", "teacher, NO_SAMPLE, self.threshold"
        ),
        "the largest size is never tried": wrapper(
            "size == self.concepts.size_bound", "size + 1 == self.concepts.size_bound"
        ),
        "no name is asked": paper("Stage(n, next(openings, None))", "Stage(n)"),
        "n grows in every other run": paper(
            "Stage(n, next(openings, None))", "Stage((n + 1) // 2, next(openings, None))"
        ),
    },
    "corollary-3": {
        "line 4 ignores the sample": solving(
            "fitting.fit(self.concepts, sample, self._solve)", "fitting.fit(self.concepts, NO_SAMPLE, self._solve)"
        ),
        "line 6 ignores the sample": solving(
            "_TwoCopies(self, sample).split(Sample())", "_TwoCopies(self, NO_SAMPLE).split(Sample())"
        ),
        "line 7 takes any concept": oracles(
            "return self.concepts.smallest(sample)", "return self.concepts.consistent(sample)"
        ),
        "line 15 stops at its first hypothesis": solving(
            "if choice.share >= (1 if enough is None else enough):", "if choice.share:"
        ),
        "line 15 rules out too much": solving("if agreeing[point] <= best:", "if agreeing[point] <= best + 1:"),
    },
    "theorem-4": {
        "the first draw is kept": learners("math.ceil(MAJORITY_SHARE * tally.total)", "0"),
        "an eighth of Cons is enough": learners(
            "math.ceil(MAJORITY_SHARE * tally.total)", "math.ceil(MAJORITY_SHARE * tally.total / 2)"
        ),
        "only the first voter is named": learners(
            "map(members.representation, rows)", "map(members.representation, rows[:1])"
        ),
        "the circuit is one vote off": theorem_4(
            "descending[len(voters) // 2]", "descending[max(0, len(voters) // 2 - 1)]"
        ),
    },
}
