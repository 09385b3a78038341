"""File formats. Calamine reads a workbook's cells; these modules find what it does not tell."""
