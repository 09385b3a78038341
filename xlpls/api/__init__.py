"""The two ways in: `call` for the spreadsheets, and models for Python."""
