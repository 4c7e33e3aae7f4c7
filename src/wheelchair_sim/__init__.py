"""Simulated rooms, chairs and motor controllers. Nothing on a real chair imports this."""
