"""Word vectors: learned from a corpus, or read from a pretrained file."""
