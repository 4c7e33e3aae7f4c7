"""Stage 4: cepstra, as heard and with the noise compensated."""
