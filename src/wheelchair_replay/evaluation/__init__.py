"""Scoring the commands that were heard against labels of what was said."""
