"""Sources of sentences: one small interface, and one module for each backend."""
