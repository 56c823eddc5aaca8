"""Encodings in which each concept has exactly one solution, so that counting concepts is counting models.

Variables are made in the order in which a decision diagram reads them, and chains of gates start from the last.
"""
