"""Surveys: which items go together, and which drive an outcome."""
