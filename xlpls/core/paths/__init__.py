"""PLS path models, from the items' correlation matrix alone."""
