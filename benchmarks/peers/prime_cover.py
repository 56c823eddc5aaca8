"""The fewest terms for a PLA file of labelled points: all prime implicants, and a cover by `highs` or `cpsat`.

Only the cover is timed, since a compiled program would list the primes far sooner than this one does. Primes that hold
at the same true points become one column. CP-SAT is much faster here with its whole linear relaxation.
"""

import json
import sys
import time
from pathlib import Path


def read(file):
    """The true points and the false ones, as strings of bits."""
    rows = [line.split() for line in Path(file).read_text().splitlines() if not line.startswith(".")]
    return [[point for point, label in rows if label == wanted] for wanted in "10"]


def columns(true, false):
    """For each prime implicant, the positions of the true points at which it holds."""
    literals = [(j, bit) for j in range(len(true[0])) for bit in "01"]
    on, off = ([sum(1 << i for i, x in enumerate(xs) if x[j] == bit) for j, bit in literals] for xs in (true, false))
    against = [sum(1 << k for k, (j, bit) in enumerate(literals) if x[j] != bit) for x in false]
    found = set()

    def grow(covered, wrong, allowed, reasons):
        if not wrong:
            found.add(covered)
            return
        options = against[wrong.bit_length() - 1] & allowed
        while options:
            k = options.bit_length() - 1
            options ^= 1 << k
            allowed ^= 1 << k
            if covered & on[k] and all(kept := [reason & off[k] for reason in reasons]):
                grow(covered & on[k], wrong & off[k], allowed, [*kept, wrong & ~off[k]])

    grow((1 << len(true)) - 1, (1 << len(false)) - 1, (1 << len(literals)) - 1, [])
    return [[i for i, bit in enumerate(reversed(f"{covered:b}")) if bit == "1"] for covered in sorted(found)]


def highs(rows, count):
    """The least cover, and the seconds that it took."""
    import highspy

    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.addVars(count, [0] * count, [1] * count)
    solver.changeColsCost(count, range(count), [1] * count)
    solver.changeColsIntegrality(count, range(count), [highspy.HighsVarType.kInteger] * count)
    for row in rows:
        solver.addRow(1, highspy.kHighsInf, len(row), row, [1] * len(row))
    start = time.perf_counter()
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        sys.exit("HiGHS found no optimum")
    return round(solver.getObjectiveValue()), time.perf_counter() - start


def cpsat(rows, count):
    """The least cover, and the seconds that it took."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    taken = [model.new_bool_var("") for _ in range(count)]
    for row in rows:
        model.add_bool_or(taken[column] for column in row)
    model.minimize(sum(taken))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    start = time.perf_counter()
    if solver.solve(model) != cp_model.OPTIMAL:
        sys.exit("CP-SAT found no optimum")
    return round(solver.objective_value), time.perf_counter() - start


if __name__ == "__main__":
    true, false = read(sys.argv[1])
    primes, rows = columns(true, false), [[] for _ in true]
    for column, points in enumerate(primes):
        for point in points:
            rows[point].append(column)
    value, seconds = {"highs": highs, "cpsat": cpsat}[sys.argv[2]](rows, len(primes))
    print(json.dumps({"value": value, "seconds": seconds}))
