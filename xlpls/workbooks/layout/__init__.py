"""Where tables and charts stand on a sheet, and how it prints."""
