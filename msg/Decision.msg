# Either a command to obey, or the rejection of something that was heard.

string command      # a direction, faster, slower, stop, wake or sleep; empty if rejected
string rejection    # "not the rider", "not a command", "unsure", "shout" or "urgent"; or empty
string word         # the word heard or the best guess at it, if any
float64 confidence  # from 0 to 1
float64 duration_s
bool lone           # a single short utterance of the rider's, with quiet before and after it
float64 onset_s     # how long before the end of this block the utterance began
