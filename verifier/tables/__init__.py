"""Parameters of many classes at once: a table along a family, a claim about it, and guessed closed forms."""
