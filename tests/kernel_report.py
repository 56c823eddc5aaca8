"""A program that runs every compiled search, and prints as JSON what Numba inferred for each kernel of the package."""

import importlib
import json
import pkgutil

import pytest
from numba.extending import is_jitted

import verifier
from tests.families.test_fewest_terms import AFFINE_PLANE
from tests.speed_ups import force_compiled_parameters, set_speed_ups
from verifier.equivalence import worst_teacher
from verifier.equivalence.game import kernel as game_kernel
from verifier.equivalence.game import records
from verifier.families.dfa.branching import fitting_automaton
from verifier.families.minimising import covering
from verifier.families.minimising.search import least_cover
from verifier.model.domain import Words
from verifier.model.iterators import last
from verifier.model.sample import Sample


def kernels():
    names = (found.name for found in pkgutil.walk_packages(verifier.__path__, "verifier."))
    modules = [importlib.import_module(name) for name in names if not name.endswith("__main__")]
    return {value for module in modules for value in vars(module).values() if is_jitted(value)}


def floats_in(kernel):
    """The variables that hold a float, and the operations that turn an argument into one."""
    found = []
    for compiled in kernel.overloads.values():
        inferred = compiled.type_annotation
        typed = [*inferred.typemap.items(), *inferred.calltypes.items()]
        found += [f"{name}: {kind}" for name, kind in typed if "float" in str(kind) or "complex" in str(kind)]
    return found


def run_every_search():
    assert verifier.profile("singletons:points=4").status == "exact"
    assert verifier.csq_dim("singletons:points=6").value == 4
    assert fitting_automaton(Words.numbered(2, None), Sample({0: True, 1: False}), 2).size == 2
    assert verifier.consistent("decision-tree", sample="formula:x1 ^ x2 ^ x5", smallest=True).value == 8
    with pytest.MonkeyPatch.context() as monkeypatch:
        force_compiled_parameters(monkeypatch)
        assert verifier.profile("threshold:n=3", only="vc,littlestone,star,nctd").status == "exact"
        monkeypatch.setattr(covering, "CUTTING_ROUNDS", 0)
        assert last(least_cover(AFFINE_PLANE))[0] == 5
        set_speed_ups(monkeypatch, "compiled")
        monkeypatch.setattr(game_kernel, "STEPS_PER_TURN", 3)
        monkeypatch.setattr(records, "FIRST_SLOTS", 4)  # so that the table must grow
        assert verifier.queries("half-intervals:points=20").value == 5
        monkeypatch.setattr(worst_teacher, "WORK_BEFORE_COMPILING", 0)
        assert verifier.learn("conjunction:n=3").value == 5


if __name__ == "__main__":
    run_every_search()
    report = {
        f"{kernel.__module__}.{kernel.__name__}": {
            "compiled": bool(kernel.signatures),
            "cache": kernel.stats.cache_path,
            "floats": floats_in(kernel),
        }
        for kernel in kernels()
    }
    print(json.dumps(report))
