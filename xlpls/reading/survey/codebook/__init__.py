"""The Codebook: every decision about an export's columns, which the user can edit."""
