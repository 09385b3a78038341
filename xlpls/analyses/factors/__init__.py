"""Exploratory factor analysis, by maximum likelihood or principal axes."""
