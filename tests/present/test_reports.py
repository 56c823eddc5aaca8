import re
import shutil
import subprocess
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import verifier
from tests.helpers import made_up, run
from verifier.model.bounds import Ground, Result
from verifier.present.wording import leading_digits

ODD = "[a]_b & 50% $x^$ \\input{y} #~<i>--\x1b"
ANSWER = made_up(
    "It is 1/3.",
    Result.exactly(Fraction(1, 3), Ground.RUN),
    {
        "flag": True,
        "nothing": [],
        "steps": [{"name": "1/2", "share": Fraction(1, 2), "gap": None}],
        "of": {"a": [1, 2]},
    },
    question={"class": "c"},
)


def cells(answer):
    rows = ElementTree.fromstring(answer._repr_html_()).iter("tr")
    return [["".join(cell.itertext()) for cell in row] for row in rows]


def test_text_has_the_sentence_then_the_witnesses_then_the_grounds():
    assert str(ANSWER).split("\n\n") == [
        "It is 1/3.",
        "steps:\n  name  share\n  1/2   1/2",
        "of: a = (1, 2)",
        "question: class = c\nrests on: the run shown",
    ]


def test_latex_sets_numbers_as_mathematics_and_names_as_text():
    assert "\\toprule\nname & share \\\\\n\\midrule\n1/2 & $1/2$ \\\\\n\\bottomrule" in verifier.latex(ANSWER)


def test_latex_sets_formulas_as_mathematics():
    text = verifier.latex(verifier.margin("formula:x1 & ~x2 | x10"))
    assert r"$x_{1} \land \lnot x_{2} \lor x_{10}$" in text
    assert r"$\mathrm{sign}(" in text


def test_html_has_the_same_table():
    assert cells(ANSWER) == [["name", "share"], ["1/2", "1/2"]]


def test_users_text_stays_text():
    answer = made_up(ODD, details={"steps": [{ODD: ODD}], "of": {ODD: ODD}}, question={"class": f"a\n{ODD}"})
    assert "\x1b" not in str(answer)
    assert cells(answer)[1] == [ODD.replace("\x1b", "\\x1b")]
    escaped = (
        r"{[}a{]}\_b \& 50\% \$x\textasciicircum{}\$ \textbackslash{}input\{y\} "
        r"\#\textasciitilde{}\textless{}i\textgreater{}-\kern0pt-\textbackslash{}x1b"
    )
    body = re.sub(r"(?m)^%.*", "", verifier.latex(answer))
    assert body.count(escaped) == 4
    assert "\\input" not in body


def test_long_details_are_cut_and_say_so():
    text = str(made_up("Done.", details={"many": list(range(100)), "long": "x" * 3000}))
    assert "63, ... (100 in all, with --json)" in " ".join(text.split())
    assert " ".join(text.split()).endswith("x ... (in full with --json)")


def test_a_listed_class_is_a_matrix():
    assert cells(verifier.list("rows:011,110")) == [["concept", *"123"], list("1011"), list("2110")]
    assert cells(verifier.list("rows:011,110").concepts) == cells(verifier.list("rows:011,110"))
    assert "Only the first 128 concepts and 16 points" in verifier.list("all:n=4")._repr_html_()


def test_a_representation_is_left_out_only_if_it_repeats_the_concept():
    assert "representation:" in str(verifier.margin("formula:x1 & x2"))
    assert "representation:" not in str(verifier.margin("threshold:n=2"))


@pytest.mark.parametrize(
    ("arguments", "row"),
    [
        (["profile", "singletons:points=3", "--only", "vc"], r"vc & $1$ \\"),
        (["evolve", "conjunction:n=1", "--epsilon", "1/4"], "generation & chance"),
        (["refute", "vc <= 1", "--points", 2, "--jobs", 1], r"counterexample & \texttt{rows:00,01,10,11}"),
        (["list", "rows:01"], "$1$ & $0$ & $1$"),
        (["check", "gavalda/p3", "--as-printed"], "gavalda/p3 is refuted"),
    ],
)
def test_latex_from_the_command(arguments, row):
    assert row in run(*arguments, "--latex").stdout


def test_json_and_latex_exclude_each_other():
    assert run("count", "all:n=1", "--json", "--latex").exit_code == 2


@pytest.mark.parametrize("formula", ["x1&x2|x3", "x1 & x2 | x3"])
def test_an_operator_does_not_run_into_a_variable(formula):
    assert r"$x_{1} \land x_{2} \lor x_{3}$" in verifier.latex(verifier.margin(f"formula:{formula}"))


def test_a_table_floats_with_its_sentence_and_no_hint():
    text = verifier.latex(verifier.profile("half-intervals:points=8", only="littlestone,eq"))
    assert r"\caption{\texttt{half-intervals:points=8}. For this class, littlestone" in text
    assert not re.search("json|witness", text)


def test_a_guess_is_set_as_mathematics():
    assert r"$\mathrm{size} = 3^{n} + 1$" in verifier.latex(verifier.table("conjunction:n=1..4", only="size"))


def test_a_long_table_is_cut_into_pages_and_loses_no_row():
    text = verifier.latex(verifier.list("all:points=7"))
    assert r"\begin{table}" not in text
    assert text.count(r"\begin{tabular}") == 4
    assert re.findall(r"(?m)^\$(\d+)\$ &", text) == [str(row) for row in range(1, 129)]


def test_no_line_of_text_is_long():
    answer = verifier.fingerprint("threshold:n=3", worst_subclass=True)
    assert max(map(len, str(answer).splitlines()[1:])) <= 100


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (Fraction(2, 3), "0.666666..."),
        (Fraction(-1, 8), "-0.125"),
        (10**9, "1.0 × 10^9"),
        (2**40 - 1, "1.09951... × 10^12"),
        (Fraction(1, 3 * 10**9), "3.33333... × 10^-10"),
    ],
)
def test_leading_digits_are_true(number, text):
    assert leading_digits(Fraction(number)) == text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_every_kind_of_table_compiles(tmp_path):
    answers = [
        made_up(ODD, details={"steps": [{ODD: ODD}], "of": {ODD: ODD}}, question={"class": ODD}),
        verifier.count("all:n=9"),
        verifier.list("all:points=7"),
        verifier.margin("formula:x1&x2|~x3", boost=True),
        verifier.threshold_degree("formula:x1^x2"),
        verifier.queries("singletons:points=3", membership=True, longest_run=True),
        verifier.learn("dfa:states=2"),
        verifier.evolve("conjunction:n=1", "1/4"),
        verifier.tradeoff("parity:n=2"),
        verifier.profile("zoo:warmuth", only="vc,compression"),
        verifier.table("conjunction:n=1..4", only="size,vc", claim="vc == n"),
        verifier.relations(among="vc,min_teaching", points=3),
        verifier.refute("min_teaching >= vc", points=3),
        verifier.check("feldman/theorem-4.3", as_printed=True),
    ]
    body = "\n\n".join(map(verifier.latex, answers))
    document = "\n".join([r"\documentclass{article}\usepackage{booktabs}\begin{document}", body, r"\end{document}"])
    (tmp_path / "all.tex").write_text(document, encoding="utf-8")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "all.tex"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, re.findall(rb"(?m)^!.*\n.*", done.stdout)
