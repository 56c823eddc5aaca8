"""Checks a certificate of format 2, as docs/certificates.md specifies it. It never searches for evidence.

It uses the standard library alone. `recheck --export` joins its modules into one file, so they import each other's
names with `from`, and no two of them define the same name.
"""
