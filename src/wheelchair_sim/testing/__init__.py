"""Fakes that surround the real graph, for our tests and benchmarks, and for yours."""
