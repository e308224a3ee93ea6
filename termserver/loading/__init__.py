"""From a loader's rows to a published release."""
