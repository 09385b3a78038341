"""What kind of question each column holds."""
