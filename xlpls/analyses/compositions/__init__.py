"""Parts of a whole: log-ratios, and PLS between compositions."""
