"""Stage 1: the microphones, a recording or another ROS source, as stamped blocks of audio."""
