# One 32 ms block of the beamformer's output.

std_msgs/Header header  # the stamp of the audio block that this came from
bool test_only          # from a recording, or by one of the methods kept for comparison
Voice voice

float32[] samples  # 16 kHz, full scale 1
