"""Stage 3: turns the microphones into one channel, aimed at the talker."""
