"""Fitting the microphones to a chair: `check` and `calibrate`."""
