"""Times every query through every interface, beside its peers."""
