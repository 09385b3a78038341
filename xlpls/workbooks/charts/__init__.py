"""Native charts, drawn from the placed tables."""
