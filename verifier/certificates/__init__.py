"""What certificates need beyond the checker: families, format 1, writing, and the checker as one file."""
