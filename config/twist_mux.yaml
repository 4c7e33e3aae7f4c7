# For a robot whose base is behind twist_mux. docs/sources.md explains it.
# Give this file to twist_mux. The base must read twist_mux's cmd_vel_out, and not cmd_vel.
twist_mux:
  ros__parameters:
    use_stamped: false  # true goes with the drive's cmd_vel: twist_stamped
    topics:
      voice:  # above the lock, so that the drive's braking and its zeros get through
        topic: cmd_vel
        timeout: 0.2
        priority: 200
      joystick:
        topic: cmd_vel_joy
        timeout: 0.3
        priority: 100
      navigation:
        topic: nav_vel
        timeout: 0.3
        priority: 10
    locks:
      voice_stop:  # it also locks when the drive has been silent for this long
        topic: motion_lock
        timeout: 0.3
        priority: 150
