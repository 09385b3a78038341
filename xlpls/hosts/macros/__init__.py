"""What the ribbon and the menu do, for every host. dialogue.py lists the requests they make."""
