"""The checker needs the standard library only, and as one file it does what `recheck` does."""

import ast
import json
import random
import subprocess
import sys
from collections import Counter

import pytest

import verifier
from tests.checker.altering import FOLDER, altered, at, parts_by_key, paths, randomly_altered, read_stored, rechecked
from verifier.certificates.trust import CHECKER

FILES = {file.stem: json.loads(file.read_bytes()) for file in sorted(FOLDER.glob("format-2/*.json"))}
LISTED = [name for name, stored in FILES.items() if not isinstance(stored["question"].get("class"), str)]
CUT = ("margin-basis", "csq-dim-boolean-cover", "evolve-all", "profile", "refute")
CLASS_KEYS = ("class", "hypotheses", "basis", "target")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    verifier.recheck(FOLDER / "margin-basis.json", export=(made := tmp_path_factory.mktemp("empty") / "new" / "folder"))
    return made


def run_alone(folder, certificate, script="check.py"):
    (folder / "c.json").write_text(json.dumps(certificate))
    command = [sys.executable, "-I", "-S", script, "c.json"]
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


def exit_codes(script, files):
    """In one process, to save time."""
    program = f"""
import sys
sys.path.append({str(script.parent)!r})
check = __import__({script.stem!r})
for file in sys.argv[1:]:
    check.WATCHDOGS.clear()
    try:
        print(check.main([file]), file=sys.stderr)
    except SystemExit as end:
        print(end.code, file=sys.stderr)
"""
    done = subprocess.run([sys.executable, "-I", "-S", "-c", program, *files], capture_output=True, text=True)
    return done.stderr.splitlines()


def exit_code_of_recheck(file):
    try:
        answer = verifier.recheck(file)
    except verifier.BadInput:
        return "2"
    return "1" if answer.no else "0" if answer.status == "exact" else "3"


@pytest.mark.parametrize("forgeries", [3, pytest.param(60, marks=pytest.mark.slow)])
def test_every_listed_example_and_its_forgeries_exit_as_in_recheck(forgeries, folder, tmp_path):
    rng, donors = random.Random(0), parts_by_key(FILES[name] for name in LISTED)
    files = [FOLDER / f"{name}.json" for name in ("margin-basis", "queries-membership", "csq-dim-real-cover")]
    files += [FOLDER / f"format-2/{name}.json" for name in LISTED]
    for number, name in enumerate(LISTED * forgeries):
        forged = randomly_altered(FILES[name], donors, rng)
        if not any(isinstance(at(forged, path), str) for path in paths(forged) if path[-1] in CLASS_KEYS):
            files.append(tmp_path / f"{number}.json")
            files[-1].write_text(json.dumps(forged))
    expected = list(map(exit_code_of_recheck, files))
    assert exit_codes(folder / "check.py", files) == expected
    assert {"0", "1"} <= set(expected)


def cut_down(name, folder):
    verifier.recheck(FOLDER / f"format-2/{name}.json", export=folder)
    return folder / f"check-{name}.py"


@pytest.mark.parametrize(
    "name", [name if name in CUT else pytest.param(name, marks=pytest.mark.slow) for name in LISTED]
)
def test_the_cut_down_copy_checks_its_file_and_otherwise_agrees_or_refuses(name, tmp_path):
    others = [other for other in LISTED if FILES[other]["kind"] in (FILES[name]["kind"], "count")]
    false = FILES[name] | {"values": {"size": {"lower": "999", "upper": "999"}}}
    (tmp_path / "false.json").write_text(json.dumps(false))
    files = [FOLDER / f"format-2/{other}.json" for other in (name, *others)]
    rejected, own, *codes = exit_codes(cut_down(name, tmp_path), [tmp_path / "false.json", *files])
    assert (rejected, own) == ("1", exit_code_of_recheck(files[0]))
    kinds = {FILES[name]["kind"], *(["count"] if "census" in FILES[name]["evidence"] else [])}  # a census is a count
    for other, file, code in zip(others, files[1:], codes, strict=True):
        assert code == "2" or (FILES[other]["kind"] in kinds and code == exit_code_of_recheck(file))


def test_the_cut_down_copy_refuses_a_rule_that_it_lacks(tmp_path):
    """The same question, on which the learner now asks any concept that is left."""
    script, certificate = cut_down("queries-membership", tmp_path), FILES["queries-membership"]
    plain = altered(certificate, ("evidence", "learner", "nodes"), [{"sample": [], "queries": 5, "replies": []}])
    plain = {key: part for key, part in plain.items() if key != "value"} | {"lower": "1", "upper": "5"}
    assert run_alone(tmp_path, plain).returncode == 3
    done = run_alone(tmp_path, plain, script.name)
    assert (done.returncode, "check.py has it" in done.stdout) == (2, True)
    assert len(script.read_bytes().splitlines()) < 1000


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
    with_a_decimal = read_stored("margin-basis") | {"value": "0.0"}
    for certificate, way in (FILES["queries"], "verifier recheck"), (with_a_decimal, "--export"):
        done = run_alone(folder, certificate)
        assert (done.returncode, way in done.stdout) == (2, True)
    assert run_alone(folder, json.loads((folder / "margin-basis-format-2.json").read_bytes())).returncode == 0


@pytest.mark.parametrize("name", LISTED)
def test_a_listed_class_rests_on_the_checker_alone(name):
    modules = verifier.recheck(FOLDER / f"format-2/{name}.json").trusted["modules"]
    assert {module.partition(".")[0] for module in modules} == {"checker"}


def test_the_rules_that_a_profile_calls_on_are_counted_as_trusted():
    assert {"checker.game", "checker.csq"} <= set(verifier.recheck(FOLDER / "format-2/profile.json").trusted["modules"])


def test_half_a_character_in_a_name_changes_no_exit_code(folder):
    certificate = altered(FILES["queries-membership"], ("question", "domain", "points", 0), "\ud800\x1b")
    assert run_alone(folder, certificate).returncode == 0
    done = subprocess.run([sys.executable, "-m", "verifier", "recheck", folder / "c.json"], capture_output=True)
    assert (done.returncode, b"\x1b" in done.stdout) == (0, False)
