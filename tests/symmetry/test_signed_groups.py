from itertools import permutations, product

from tests.brute.parameters import classes_up_to_symmetry
from verifier.model.domain import Points
from verifier.model.matrix import Matrix
from verifier.symmetry.group_catalogue import groups_on
from verifier.symmetry.signed_groups import read_group, symmetries_of


def elements(group):
    found = [tuple(range(2 * group.points))]
    seen = set(found)
    for element in found:
        for image in (tuple(generator[x] for x in element) for generator in group.generators):
            if image not in seen:
                seen.add(image)
                found.append(image)
    return found


def test_the_catalogue_has_signed_groups_of_the_stated_orders():
    catalogue = groups_on(6, 0)
    assert {6, 12, 60, 720} <= {order for order, _ in catalogue}
    for order, group in catalogue[::5]:
        assert all(move[x ^ 1] == move[x] ^ 1 for move in group.generators for x in range(12))
        assert len(elements(group)) == order
        assert set(elements(read_group(str(group), 6))) == set(elements(group))


def test_the_symmetries_of_a_class_are_all_that_keep_it():
    for concepts in classes_up_to_symmetry(3):
        moves = product(permutations(range(3)), product((0, 1), repeat=3))
        kept = sum({tuple(c[x] ^ flips[x] for x in order) for c in concepts} == set(concepts) for order, flips in moves)
        tables = {sum(label << x for x, label in enumerate(concept)) for concept in concepts}
        order, group = symmetries_of(Matrix.from_tables(Points.numbered(3), tables))
        leaders = group.orbits_of_functions()
        assert order == len(elements(group)) == kept
        assert all((f in tables) == (leaders[f] in tables) for f in range(8))
