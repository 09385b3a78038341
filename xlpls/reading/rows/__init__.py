"""Which rows are analysed."""
