"""Which items go together: components and reliability."""
