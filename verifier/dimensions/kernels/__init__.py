"""The compiled searches. To import one loads Numba, so each is imported only where it is needed.

Each keeps its stack in arrays that the caller owns, and so can pause for a look at the clock and the budget.
"""
