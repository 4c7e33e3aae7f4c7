"""What the six nodes share. `stamps` and `names` import no ROS, and serve the stages too."""
