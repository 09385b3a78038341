"""What keeps respondents and small groups out of the copies that are shared."""
