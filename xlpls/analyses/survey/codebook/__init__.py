"""How the export was read, as a sheet and in sentences."""
