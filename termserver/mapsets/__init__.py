"""Map sets: local codes with their targets, the decisions of coders, and what new releases do to them."""
