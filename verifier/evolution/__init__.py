"""Feldman, Section 4 and Appendix A: Valiant's model, N(A) and its Boolean form, and the chance of success."""
