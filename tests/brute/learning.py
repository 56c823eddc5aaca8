"""Shares and the best-share learner, on plain tuples of labels."""

from tests.brute import games

best_share = games.share


def share(hypothesis, concepts):
    return best_share(concepts, [hypothesis])


def fitting(concepts, sample):
    """For a sample that maps points to labels."""
    return list(games.fitting(concepts, sample.items()))


def adversary(hypothesis, target, concepts):
    """The counterexample that leaves the most concepts, ties to the least."""
    wrong = [x for x, label in enumerate(target) if hypothesis[x] != label]
    return max(wrong, key=lambda x: sum(c[x] == target[x] for c in concepts), default=None)


def longest_run(ask, concepts, target=None, sample=()):
    """The most queries over every counterexample, to `target` or to any concept. `ask(sample)` is None at a halt."""
    hypothesis = ask(sample)
    if hypothesis is None:
        return float("inf")
    targets = fitting(concepts, dict(sample)) if target is None else [target]
    replies = {(x, label) for concept in targets for x, label in enumerate(concept) if hypothesis[x] != label}
    return 1 + max((longest_run(ask, concepts, target, (*sample, reply)) for reply in replies), default=0)


def first_with_share(concepts, hypotheses, least, sample):
    """Line 15 with ties to the first hypothesis, and line 7."""
    left = fitting(concepts, dict(sample))
    return next((h for h in hypotheses if share(h, left) >= (least if len(left) > 1 else 1)), None)


PLAIN = ("best-share", "halving", "soa", "any")


def littlestone(concepts):
    sides = ([fitting(concepts, {x: label}) for label in (0, 1)] for x in range(len(concepts[0]) if concepts else 0))
    return max((1 + min(map(littlestone, pair)) for pair in sides if all(pair)), default=0 if concepts else -1)


def query(learner, concepts, hypotheses, least, asks_anything, sample):
    """What a plain learner asks, with ties as docs/certificates.md has them. None where it gives up."""
    left, points = fitting(concepts, sample), range(len(concepts[0]))
    if len(left) == 1:
        return left[0] if left[0] in hypotheses else None
    if learner == "any":
        return next(iter(fitting(hypotheses, sample)), None)
    worth = littlestone if learner == "soa" else len
    vote = tuple(int(worth(fitting(left, {x: 1})) > worth(fitting(left, {x: 0}))) for x in points)
    if learner == "soa":
        return vote
    against = [sum(concept[x] != vote[x] for concept in left) for x in points]
    order = [x for x in sorted(points, key=against.__getitem__) if not least or against[x] < least * len(left)]

    def sides_until(hypothesis):
        return next((place for place, x in enumerate(order) if hypothesis[x] != vote[x]), len(order))

    best = vote if asks_anything else max(hypotheses, key=sides_until, default=None)
    return best if best is not None and 0 < share(best, left) >= least else None


def run_length(ask, concepts, target, teacher, sample=None):
    """The queries on one target. The teacher `worst` gives whichever counterexample makes them most."""
    sample = sample or {}
    if (hypothesis := ask(sample)) is None:
        return float("inf")
    wrong = [x for x, label in enumerate(target) if hypothesis[x] != label]
    if wrong and teacher != "worst":
        wrong = [wrong[0] if teacher == "first" else adversary(hypothesis, target, fitting(concepts, sample))]
    return 1 + max((run_length(ask, concepts, target, teacher, sample | {x: target[x]}) for x in wrong), default=0)
