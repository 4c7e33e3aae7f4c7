"""A flat world for a chair to drive in. It needs no ROS, and runs on the clock that it is given."""
