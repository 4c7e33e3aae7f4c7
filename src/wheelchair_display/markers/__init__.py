"""The optional node that draws the chair and what it hears, for rviz and Foxglove."""
