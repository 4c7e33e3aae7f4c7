# The localiser's verdict on a block, which every later stage passes on.

string talker        # nobody, rider (the user flag), near or far
float64 rider_score  # positive where the rider's area explains the sound better than anywhere else
float64 strength     # how far the sound stands out from the noise
