"""Where a table lies in its cells: the header, titles, total rows and orientation."""
