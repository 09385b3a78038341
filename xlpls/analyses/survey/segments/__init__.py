"""How segments of respondents differ."""
