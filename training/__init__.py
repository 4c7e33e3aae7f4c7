"""Recipes that make the shipped models. `python -m training` runs them all."""
