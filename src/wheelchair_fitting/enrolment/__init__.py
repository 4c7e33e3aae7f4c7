"""Learning a rider's own words: `enroll`."""
