"""Stage 6: commands to wheel speeds, and a stop on every fault. Read guard.py first."""
