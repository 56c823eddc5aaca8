"""A module or a folder per representation class: its definition, size, listing, encoding and notation.

`base` says what a family can do, and `registry` names them all. The modules that are not families are shared parts:

for any family      settings, data, members, closure, refinement, comparison, tables, sizes
on the cube         terms, covers, minimising, expression, written, literal_lists, diagrams, basis
on words            automata, reachability
to count and draw   canonical, urns, term_urn, rule_counting
given outright      explicit, named_languages, algebra
"""
