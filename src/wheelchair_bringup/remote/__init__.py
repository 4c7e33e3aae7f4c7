"""The commands that talk to a running drive, for an installation without the `ros2` command."""
