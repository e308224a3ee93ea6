"""A map set in the formats that other systems load."""
