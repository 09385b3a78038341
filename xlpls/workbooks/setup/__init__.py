"""The sheet of settings, which a report calls Setup and a template Settings."""
