"""Choosing a pre-treatment by cross-validation, and validating that choice."""
