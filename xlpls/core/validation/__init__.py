"""How well a regression predicts: its training rows, held-out folds, or a test set."""
