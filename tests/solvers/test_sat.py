import signal
import subprocess
import sys
from itertools import product
from random import Random

import pytest

from verifier.encodings.formula import Formula
from verifier.model.errors import OutOfTime
from verifier.model.run import current_run
from verifier.solvers.calls import Problem
from verifier.solvers.cardinality import CardinalitySolver
from verifier.solvers.parity import ParitySolver
from verifier.solvers.sat import Solver


def pigeonhole(holes, arithmetic=False):
    formula = Formula()
    nests = [formula.one_of(holes) for _ in range(holes + 1)]
    for hole in zip(*nests, strict=True):
        formula.at_most(hole, 1)
    if arithmetic:
        formula.arithmetic.weights(1, None)
    return formula


@pytest.mark.parametrize("arithmetic", [False, True], ids=["cadical", "z3"])
def test_out_of_time_is_not_no(arithmetic):
    assert Solver(pigeonhole(4, arithmetic)).solve() is None
    with pytest.raises(OutOfTime), current_run().within(0.3).active():
        Solver(pigeonhole(20, arithmetic)).solve()


@pytest.mark.parametrize("arithmetic", [False, True], ids=["cadical", "z3"])
def test_ctrl_c_stops_a_solver_and_works_a_second_time(arithmetic):
    script = f"""
import os, signal, threading
from tests.solvers.test_sat import Solver, pigeonhole
signal.signal(signal.SIGINT, signal.default_int_handler)
for _ in range(2):
    threading.Timer(0.3, os.kill, [os.getpid(), {signal.SIGINT:d}]).start()
    try:
        Solver(pigeonhole(20, {arithmetic})).solve()
    except KeyboardInterrupt:
        print("stopped")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60, check=True)
    assert done.stdout.split() == ["stopped", "stopped"]


@pytest.mark.parametrize("seed", range(40))
def test_solutions_are_the_projections_each_once(seed):
    rng, formula = Random(seed), Formula()
    literals = [sign * variable for variable in (1, *formula.group(5)) for sign in (1, -1)]
    for _ in range(seed % 8):
        formula.add(*rng.sample(literals, 3))
    shown = rng.choices(literals, k=seed % 5)  # constants, repeats and variables in no clause among them
    truths = ({1, *map(int.__mul__, signs, range(2, 7))} for signs in product((1, -1), repeat=5))
    expected = {bytes(x in true for x in shown) for true in truths if all(true & set(c) for c in formula.clauses)}
    assert sorted(values for values, _ in Solver(formula, enumerating=True).solutions(shown)) == sorted(expected)


@pytest.mark.parametrize("kept", [False, True], ids=["dropped", "kept until exit"])
def test_an_abandoned_proof_is_written_into_no_other_file(tmp_path, kept):
    script = f"""
import gc, os
from tests.solvers.test_sat import pigeonhole
from verifier.solvers.sat import Cadical
solvers = [Cadical(pigeonhole(holes), proving=True) for holes in (8, 9, 10)]
for solver in solvers:
    solver.load()
    assert solver.run_slice(300) is None
if not {kept}:
    del solvers, solver
    gc.collect()
for name in "abcd":
    os.open(os.path.join({str(tmp_path)!r}, name), os.O_WRONLY | os.O_CREAT)
"""
    subprocess.run([sys.executable, "-c", script], timeout=60, check=True)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b""] * 4


@pytest.mark.parametrize("seed", range(20))
def test_parities_and_bounds_mean_what_their_clauses_say(seed):
    rng, formula = Random(seed), Formula()
    variables = formula.group(6)
    literals = [[rng.choice([v, -v]) for v in rng.sample(variables, 4)] for _ in range(3)]
    parities, bounds = (
        [(part, rng.random() < 0.5) for part in literals],
        [(part, rng.randrange(3)) for part in literals],
    )
    parities[0][0].extend([-1, parities[0][0][0]] * (seed % 2))
    bounds = [(part[:4], bound) for part, bound in bounds]
    points = [dict(zip([1, *variables], (True, *values), strict=True)) for values in product((False, True), repeat=6)]

    def true(part, point):
        return sum(point[abs(literal)] == (literal > 0) for literal in part)

    odd = sum(all(true(part, point) % 2 == is_odd for part, is_odd in parities) for point in points)
    few = sum(all(true(part, point) <= bound for part, bound in bounds) for point in points)
    solvers = {
        ParitySolver(formula.copy(), parities): odd,
        Solver(Problem(formula, parities=parities).as_formula()): odd,
        CardinalitySolver(formula.copy(), bounds): few,
        Solver(Problem(formula, at_most=bounds).as_formula()): few,
    }
    assert [len([*solver.solutions(variables)]) for solver in solvers] == [*solvers.values()]
