# What the drive made of one Decision.

uint8 NONE=0

uint8 OUTCOME_OBEYED=1
uint8 OUTCOME_ONLY_STOPPED=2
uint8 OUTCOME_REFUSED=3
uint8 OUTCOME_IGNORED=4

uint8 REASON_ASLEEP=1
uint8 REASON_HELD=2
uint8 REASON_TOO_SOON=3
uint8 REASON_SAME_UTTERANCE=4
uint8 REASON_MOVE_ENDED=5
uint8 REASON_CONTRADICTS=6
uint8 REASON_BRAKING=7
uint8 REASON_BLOCKED=8
uint8 REASON_DROP=9
uint8 REASON_AT_LIMIT=10
uint8 REASON_NOTHING_TO_RESUME=11
uint8 REASON_UNKNOWN=12

uint8 outcome     # OUTCOME_
uint8 reason      # REASON_: why a command was refused, or only stopped the chair
string command    # these three are the Decision's
string word
string rejection
uint32 number     # counts from 1, and starts again when the drive does
