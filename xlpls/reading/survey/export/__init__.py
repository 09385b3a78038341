"""An export's layout: its header rows and its columns of answers."""
