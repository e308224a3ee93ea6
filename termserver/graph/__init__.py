"""The graph that relationships form."""
