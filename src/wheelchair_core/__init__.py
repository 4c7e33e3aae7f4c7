"""What the six stages share: geometry, spectra, the HMM, settings and node plumbing."""
