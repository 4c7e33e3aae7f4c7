# A joystick that passes through the guard to a base on cmd_vel. docs/sources.md explains it.
# Remap the joystick's output to cmd_vel_in.
wheel_controller:
  ros__parameters:
    cmd_vel_in: twist  # what the joystick publishes: twist or twist_stamped
    cmd_vel: twist_stamped  # what the base takes. For a serial line, set port and protocol instead
    max_speed: 0.5
