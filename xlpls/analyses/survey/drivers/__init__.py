"""Key driver analysis: which items go with an outcome."""
