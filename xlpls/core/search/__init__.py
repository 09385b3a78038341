"""Choosing a pre-treatment by cross-validation, and nested cross-validation of that choice."""
