"""Pre-treated copies of spectra."""
