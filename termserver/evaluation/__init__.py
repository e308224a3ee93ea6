"""Measuring models: on a gold file, on held-out descriptions, and on held-out edges."""
