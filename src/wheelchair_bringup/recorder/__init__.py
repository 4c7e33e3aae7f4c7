"""The optional node that records a ride as a bag."""
