"""The checker needs the standard library only, and as one file it does what `recheck` does."""

import ast
import json
import subprocess
import sys
from collections import Counter

import pytest

import verifier
from tests.checker.altering import FOLDER, altered, read_stored, rechecked
from verifier.certificates.trust import CHECKER

FILES = {file.stem: json.loads(file.read_bytes()) for file in sorted(FOLDER.glob("format-2/*.json"))}
LISTED = [name for name, stored in FILES.items() if not isinstance(stored["question"].get("class"), str)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    verifier.recheck(FOLDER / "margin-basis.json", export=(made := tmp_path_factory.mktemp("empty")))
    return made


def run_alone(folder, certificate):
    (folder / "c.json").write_text(json.dumps(certificate))
    command = [sys.executable, "-I", "-S", "check.py", "c.json"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_it_imports_the_standard_library_and_itself_by_plain_names():
    for path in CHECKER.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("verifier.checker."):
                assert not any(alias.asname for alias in node.names), path
            elif isinstance(node, ast.Import | ast.ImportFrom):
                modules = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
                assert {module.partition(".")[0] for module in modules} <= sys.stdlib_module_names, path


def test_no_name_is_defined_twice_in_the_one_file(folder):
    names = Counter()
    for node in ast.parse((folder / "check.py").read_bytes()).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names[node.name] += 1
        elif isinstance(node, ast.Import | ast.ImportFrom):
            names.update(alias.asname or alias.name for alias in node.names)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            names.update(
                n.id
                for n in ast.walk(node.targets[0] if isinstance(node, ast.Assign) else node.target)
                if isinstance(n, ast.Name)
            )
    assert [name for name, count in names.items() if count > 1] == []


def test_every_listed_example_passes_alone(folder):
    """In one process, to save time."""
    script = "import sys; sys.path.append('.'); import check; sys.exit(str([check.main([f]) for f in sys.argv[1:]]))"
    paths = [FOLDER / f"format-2/{name}.json" for name in LISTED]
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", script, *paths], cwd=folder, capture_output=True, text=True
    )
    assert done.stderr.strip() == str([0 if verifier.recheck(path).status == "exact" else 3 for path in paths])


def test_the_exit_codes_are_those_of_recheck(folder):
    exact = FILES["queries-membership"]
    bounds = {key: part for key, part in exact.items() if key != "value"} | {"lower": "1", "upper": "9"}
    assert run_alone(folder, exact).returncode == 0
    assert run_alone(folder, bounds).returncode == 3
    assert run_alone(folder, []).returncode == 2
    forged = altered(exact, ("evidence", "adversary", "nodes", 0, "replies"), [])
    done = run_alone(folder, forged)
    assert (done.returncode, done.stdout.strip()) == (1, rechecked(forged, folder).summary)
    assert "node 0 of the adversary" in done.stdout


def test_it_points_the_way_for_a_family_and_for_format_1(folder):
    for certificate, way in (FILES["queries"], "verifier recheck"), (read_stored("margin-basis"), "--export"):
        done = run_alone(folder, certificate)
        assert (done.returncode, way in done.stdout) == (2, True)
    assert run_alone(folder, json.loads((folder / "margin-basis-format-2.json").read_bytes())).returncode == 0


@pytest.mark.parametrize("name", LISTED)
def test_a_listed_class_rests_on_the_checker_alone(name):
    modules = verifier.recheck(FOLDER / f"format-2/{name}.json").trusted["modules"]
    assert {module.partition(".")[0] for module in modules} == {"checker"}
