import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

import verifier
from tests import kernel_report
from verifier.dimensions.kernels import hitting

PACKAGE = Path(verifier.__file__).parent


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """From a copy of the package where a file stands in the way of every cache folder, which stops even root.

    Only a kernel that is compiled afresh has its inferred types.
    """
    folder = tmp_path_factory.mktemp("installed")
    shutil.copytree(PACKAGE, folder / "verifier", ignore=shutil.ignore_patterns("__pycache__"))
    for source in (folder / "verifier").rglob("__init__.py"):
        source.with_name("__pycache__").touch()
    (folder / "home").touch()
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    environment |= dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(folder / "home"))
    environment["PYTHONPATH"] = str(Path(kernel_report.__file__).parents[1])
    environment["NUMBA_OPT"] = "0"  # the types are the same, and compiling is quicker
    command = [sys.executable, "-m", "tests.kernel_report"]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_every_kernel_runs_with_no_writable_cache_folder(report):
    """A new kernel must be reached from `kernel_report.run_every_search`."""
    assert [name for name, found in report.items() if not found["compiled"]] == []
    assert {found["cache"] for found in report.values()} == {None}


def test_no_kernel_holds_a_float(report):
    assert {name: found["floats"] for name, found in report.items() if found["floats"]} == {}


def test_the_report_has_every_kernel_in_the_source(report):
    """It would miss one inside a function or a class, or one that is compiled in another way."""
    decorated, importing_numba = set(), set()
    for path in PACKAGE.rglob("*.py"):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom) and "numba" in ast.unparse(node):
                importing_numba.add(module)
            if any("kernel" in ast.unparse(decorator) for decorator in getattr(node, "decorator_list", [])):
                decorated.add(f"{module}.{node.name}")
    assert importing_numba == {"verifier.model.compiling"}
    assert decorated == set(report)


def test_a_mask_that_meets_a_signed_zero_is_noticed():
    careless = numba.njit(lambda mask, keep: mask if keep else 0)
    assert int(careless(np.uint64(2**53 + 1), True)) == 2**53
    assert kernel_report.floats_in(careless)


def test_kernels_are_cached_where_they_can_be():
    assert hitting.advance.stats.cache_path is not None
