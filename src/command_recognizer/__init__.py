"""Stage 5: cepstra to commands."""

from wheelchair_core import telemetry

telemetry.switch_off()
