"""A summary says what narrows its meaning."""

import pytest

import verifier


def test_a_repaired_statement_is_not_passed_off_as_printed():
    assert "What holds is the repaired form" in verifier.check("gavalda/i2").summary
    assert "repaired" not in verifier.check("gavalda/i2", as_printed=True).summary


def test_one_distribution_is_not_passed_off_as_all():
    assert verifier.csq_dim("rows:10").summary == "The CSQ dimension is 1."
    assert "under the uniform distribution" in verifier.csq_dim("rows:10", distribution="uniform").summary


def test_evolution_names_its_setting_and_a_vacuous_success():
    summary = verifier.evolve("conjunction:n=2", "1/2", target="formula:1").summary
    assert summary.endswith(
        "It covers 1 target, under the uniform distribution, with ε = 1/2 and exact fitness. "
        "A constant function already succeeds on every target."
    )


def test_an_undefined_parameter_is_not_counted_as_settled():
    answer = verifier.profile("rows:10", only="fingerprint")
    assert (answer.summary, answer.status) == ("For this class, fingerprint is undefined.", "exact")
    many = verifier.profile("rows:10", only="vc,rtd,star,fingerprint")
    assert many.summary == "5 of 6 parameters are settled, 1 undefined."


@pytest.mark.parametrize(("name", "counts_queries"), [("vc", False), ("eq", True)])
def test_an_answer_names_only_the_conventions_of_its_parameters(name, counts_queries):
    answers = (
        verifier.profile("parity:n=1", only=name),
        verifier.table("parity:n=1..2", only=name),
        verifier.refute(f"{name} <= size", 2),
        verifier.relations([name, "rtd"], 2),
    )
    assert {"the final YES counts as a query" in answer.conventions for answer in answers} == {counts_queries}


def test_a_projected_parameter_keeps_its_conventions():
    for answer in verifier.table("parity:n=1..2", only="projected(eq)"), verifier.relations(["projected(eq)", "vc"], 2):
        assert "the final YES counts as a query" in answer.conventions


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: verifier.count("dfa:states=2,length=3"), "Only words of at most 3 letters"),
        (lambda: verifier.profile("dfa:states=2,length=2", only="vc"), "Only words of at most 2 letters"),
        (lambda: verifier.queries("singletons:points=3", hypotheses="all"), "Any function may be a hypothesis"),
        (lambda: verifier.queries("singletons:points=3", membership=True), "membership queries allowed"),
        (lambda: verifier.learn("parity:n=2", teacher="first"), "the least counterexample"),
        (lambda: verifier.learn("parity:n=2", learner="halving"), "'halving'"),
        (lambda: verifier.learn("parity:n=2", teacher="random", seed=7), "seed 7"),
        (lambda: verifier.fingerprint("conjunction:n=2", sample={"11": 1}), "fit the sample of 1 labelled point"),
    ],
)
def test_a_choice_that_changes_the_meaning_is_named(ask, words):
    assert words in ask().summary


def test_the_label_column_is_named(tmp_path):
    (file := tmp_path / "seen.csv").write_text("a,b,sick\n0,1,1\n1,1,0\n")
    assert "column" in (summary := verifier.count("conjunction", sample=file).summary)
    assert "sick" in summary


def test_an_unknown_condition_is_called_unknown():
    with pytest.raises(verifier.BadInput, match="maximum"):
        verifier.refute("implies(maximun, vc <= 1)", points=2)
