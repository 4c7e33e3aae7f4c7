# A brisk chair with a laser scanner, as in the benchmark of the day. docs/obstacles.md explains it.
wheel_controller:
  ros__parameters:
    scan: scan
    mounts: ""  # such as "laser 0.5 0 0.2 0 0 0", where TF does not say
    chair_front: 0.7  # measure these three, feet and bags included
    chair_rear: 0.4
    chair_width: 0.65
    speed: 0.6
    max_speed: 1.4
    speed_change: 0.3
