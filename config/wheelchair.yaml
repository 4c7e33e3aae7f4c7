# The launch file's default. `run` and `recognize` take it with --config.
# The values here are the defaults; docs/settings.md lists every setting.

/**:
  ros__parameters:
    array: paper
    method: neural
    language: en

mic_array_driver:
  ros__parameters:
    input: ""  # the default sound card

wheel_controller:
  ros__parameters:
    port: ""  # such as /dev/serial/by-id/usb-...
    protocol: none  # whill, roboteq or sabertooth
    cmd_vel: none  # twist or twist_stamped
    track_width: 0.496
    awake: false  # true obeys without the wake word
    scan: ""  # a LaserScan topic
    speed: 0.3  # if this is lowered, "faster" ends there too, unless max_speed is set
    forward_s: 10.0
    startle: word
