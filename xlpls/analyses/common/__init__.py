"""What the analyses into components share: scores, outliers, summaries, and their charts."""
