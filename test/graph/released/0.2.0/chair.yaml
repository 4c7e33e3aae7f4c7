mic_array_driver:
  ros__parameters:
    array: paper
    input: ''
    channel_map: ''
    muted_db: -95.0
    overload_db: -8.0
sound_localizer:
  ros__parameters:
    array: paper
    method: neural
    voice_threshold: 0.45
    area_forward: 0.0
    area_left: 0.03
    area_up: 0.0
    area_margin: 0.0
    eigenvalue_exponent: 0.9
    user_threshold: 1.6
beamformer:
  ros__parameters:
    array: paper
    method: neural
    loading: 0.03
    suppression_db: 10.0
    virtual_noise: 10.0
feature_compensator:
  ros__parameters:
    method: neural
    noise_window_s: 0.5
command_recognizer:
  ros__parameters:
    method: neural
    language: ja
    voice: ''
    move_confidence: 0.6
    rider_margin: 0.1
    stop_confidence: 0.03
    stop_from: near
    shout_db: 15.0
    filler_margin: -2.0
wheel_controller:
  ros__parameters:
    port: ''
    protocol: sabertooth
    sabertooth_address: 128
    sabertooth_baud: 9600
    track_width: 0.496
    cmd_vel: none
    publish_tf: true
    bench_test: false
    wheels_fitted: true
    swap_wheels: true
    reverse_left: false
    reverse_right: false
    dead_band: 0.1
    full_power_speed: 1.8
    awake: false
    sleep_after_s: 5.0
    speed: 0.25
    max_speed: 0.5
    min_speed: 0.1
    speed_change: 0.1
    forward_s: 10.0
    backward_speed: 0.2
    backward_s: 3.0
    pivot_speed: 30.0
    pivot_angle: 45.0
    steer_angle: 20.0
    steer_radius: 1.5
    step_distance: 0.15
    step_angle: 10.0
    acceleration: 0.4
    jerk: 1.0
    braking: 1.5
    braking_jerk: 15.0
    startle: word
    startle_min_s: 0.0
    hearing_timeout_s: 0.2
    max_delay_s: 0.3
    require_enable: false
    state_dir: ~/.ros/wheelchair_voice
