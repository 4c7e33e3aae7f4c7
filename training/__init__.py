"""Recipes that make the shipped models. `python -m training` runs them all."""

from wheelchair_core import telemetry

telemetry.switch_off()
