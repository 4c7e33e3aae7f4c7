"""The parts of the drive's node that speak ROS."""
