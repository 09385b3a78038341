"""Workbooks whose tables are live formulas."""
