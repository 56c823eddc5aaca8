"""The run that `queries` shows is a legal one, and as long as the value."""

from itertools import combinations, product

import pytest

import verifier

ROWS = ["".join(labels) for labels in product("01", repeat=3)]


@pytest.mark.parametrize("membership", [False, True])
@pytest.mark.parametrize("size", range(1, 9))
def test_on_every_class_of_three_points(size, membership):
    for rows in combinations(ROWS, size):
        answer = verifier.queries(list(rows), membership=membership, longest_run=True)
        *turns, last = answer.longest_run
        left = list(rows)
        for turn in turns:
            point = int(turn["point"]) - 1
            if isinstance(turn["query"], verifier.Membership):
                assert membership
                assert turn["query"].point == turn["point"]
            else:
                assert turn["query"].label(point) != turn["label"]
            left = [row for row in left if int(row[point]) == turn["label"]]
            assert turn["concepts_left"] == len(left)
        assert [f"rows:{row}" for row in left] == [str(last["query"])]
        assert len(turns) + 1 == answer.value


def test_an_infinite_value_has_no_run():
    assert "longest_run" not in verifier.queries("rows:01,10", hypotheses="rows:01", longest_run=True).details
