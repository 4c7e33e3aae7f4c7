"""Measurements of the product. Each module's first lines give its command."""
