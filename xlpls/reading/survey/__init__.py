"""Survey exports: their layouts, answer scales and codebooks, and the sample to analyse."""
