"""Stage 2: finds who is speaking, and where the noise comes from."""
