# Who is speaking in one 32 ms block, and where the noise comes from.

std_msgs/Header header  # the stamp of the audio block that this came from
bool test_only          # from a recording, or by one of the methods kept for comparison
Voice voice

geometry_msgs/Point position  # where to listen, in metres
float64[] noise_azimuths      # radians, positive to the left, one for each source
float64[] noise_elevations    # radians, positive upwards
uint8[] failed_microphones    # channels, from 0, that are being left out
