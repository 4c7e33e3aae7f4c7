rosbag2_bagfile_information:
  compression_format: ''
  compression_mode: ''
  custom_data: null
  duration:
    nanoseconds: 64000000
  files:
  - duration:
      nanoseconds: 64000000
    message_count: 3
    path: scene.mcap
    starting_time:
      nanoseconds_since_epoch: 1000000000000000000
  message_count: 3
  relative_file_paths:
  - scene.mcap
  ros_distro: rosbags
  starting_time:
    nanoseconds_since_epoch: 1000000000000000000
  storage_identifier: mcap
  topics_with_message_count:
  - message_count: 1
    topic_metadata:
      name: /audio_info
      offered_qos_profiles: ''
      serialization_format: cdr
      type: audio_common_msgs/msg/AudioInfo
      type_description_hash: 
        RIHS01_b3494d204e513d2cceefae1888e5be3da7c8c8ca31eb277f7b5b62f364bcb1fb
  - message_count: 2
    topic_metadata:
      name: /audio
      offered_qos_profiles: ''
      serialization_format: cdr
      type: audio_common_msgs/msg/AudioDataStamped
      type_description_hash: 
        RIHS01_6fc679d5a868ed68e4d301f1ef42abecc86140afb57d255656ff2d9e476ea9e3
  version: 8
