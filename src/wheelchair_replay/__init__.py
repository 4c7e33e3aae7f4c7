"""Recordings through the same stages as the graph, without ROS: `recognize` and `evaluate`."""
