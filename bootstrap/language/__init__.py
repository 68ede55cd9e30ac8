"""Parsing, names, templates and their wording, and the verifier."""
