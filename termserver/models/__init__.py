"""The models that a release can be trained with."""
