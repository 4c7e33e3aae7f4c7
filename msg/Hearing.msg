# The heartbeat: one 32 ms block has passed through the whole chain. Commands travel inside it, so
# a lost "stop" is a lost heartbeat, and stops the chair all the same.

std_msgs/Header header  # the stamp of the audio block that this came from
bool test_only          # from a recording, or by one of the methods kept for comparison

Decision[] decisions  # usually none
