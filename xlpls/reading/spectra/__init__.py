"""A spectrum's axis and its regions."""
