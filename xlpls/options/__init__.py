"""How an option is declared, parsed, and named in messages."""
