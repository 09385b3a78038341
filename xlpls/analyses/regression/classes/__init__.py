"""A regression of classes (PLS-DA): what it has in the place of errors and predicted values."""
