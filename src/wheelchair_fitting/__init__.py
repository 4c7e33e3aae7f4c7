"""Fitting the drive to a chair and a rider: the microphones, the wheels and the words."""
