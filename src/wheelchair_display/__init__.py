"""The optional node that tells the rider what the chair is doing: a page, and tones."""
