"""Symmetries of functions and of classes.

cube           signed permutations of variables, their plain action, and the groups that a family may declare
packed         the same action on tables packed into integers, which is faster
orbits         the orbits of a group that is given by generators
automorphisms  finding all the symmetries of a listed class, as permutations of its literals
cube_search    finding those that only swap or negate variables, on tables of any width
breaking       what a solver may assume of the least member of an orbit
signed_groups  groups that permute points and flip labels, and their notation; group_catalogue draws many
class_orbits   one class from each orbit, on at most five points
"""
