"""What the ribbon and the menu do, for every host. verbs.py lists the requests they make."""
