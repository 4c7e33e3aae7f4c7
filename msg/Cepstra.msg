# The cepstral frames that end in one 32 ms block, frame after frame.

std_msgs/Header header  # the stamp of the audio block that this came from
bool test_only          # from a recording, or by one of the methods kept for comparison
Voice voice

uint16 coefficients  # in each frame
float32[] noisy
float32[] compensated
