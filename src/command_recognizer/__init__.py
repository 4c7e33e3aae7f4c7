"""Stage 5: cepstra to commands."""
