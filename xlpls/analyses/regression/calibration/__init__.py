"""The steps of a calibration beyond the fit: cleaning, searching, testing and handing on."""
