"""Top-1 accuracy and the safety of `auto` on public gold sets, beside other mappers."""
