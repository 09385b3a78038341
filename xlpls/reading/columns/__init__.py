"""What each column is for, and its values: categories, missing values, detection limits."""
