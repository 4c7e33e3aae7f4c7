# What the drive is doing, and why. An enumeration is NONE where it does not apply.

uint8 NONE=0

uint8 ACTIVITY_STOPPED=1
uint8 ACTIVITY_MOVING=2
uint8 ACTIVITY_BRAKING=3
uint8 ACTIVITY_HELD=4

uint8 DRIVER_VOICE=1
uint8 DRIVER_JOYSTICK=2
uint8 DRIVER_OTHER_SOURCE=3
uint8 DRIVER_NAVIGATION=4

uint8 WAY_FORWARD=1
uint8 WAY_BACKWARD=2
uint8 WAY_LEFT=3
uint8 WAY_RIGHT=4

uint8 HOLD_EMERGENCY_STOP=1
uint8 HOLD_LOCK=2
uint8 HOLD_EXIT=3
uint8 HOLD_BYPASSED=4
uint8 HOLD_JOYSTICK=5
uint8 HOLD_LINK=6
uint8 HOLD_SILENCE=7
uint8 HOLD_LATE=8
uint8 HOLD_EARLY=9
uint8 HOLD_NOT_FITTED=10
uint8 HOLD_TEST_ONLY=11
uint8 HOLD_NO_STOP_BUTTON=12
uint8 HOLD_NOT_ENABLED=13
uint8 HOLD_SENSOR_SILENT=14
uint8 HOLD_SENSOR_STALE=15
uint8 HOLD_SENSOR_INVALID=16
uint8 HOLD_SENSOR_MISFRAMED=17

# The rider asked for those before HALT_LAPSED, and for none from there on.
uint8 HALT_STOP_WORD=1
uint8 HALT_SLEEP_WORD=2
uint8 HALT_OTHER_WORD=3
uint8 HALT_BUTTON=4
uint8 HALT_ARRIVED=5
uint8 HALT_OTHER_SOURCE=6
uint8 HALT_LAPSED=7
uint8 HALT_SHOUT=8
uint8 HALT_PROTEST=9
uint8 HALT_MISHEARD=10
uint8 HALT_OBSTACLE=11
uint8 HALT_DROP=12
uint8 HALT_OFF_COURSE=13
uint8 HALT_SOURCE_SILENT=14
uint8 HALT_NAVIGATION_FAILED=15
uint8 HALT_HOLD=16
uint8 HALT_AUDIO_LOST=17
uint8 HALT_STALLED=18
uint8 HALT_SETTING=19

uint8 LINK_STATE_READY=1
uint8 LINK_STATE_UNCONFIRMED=2
uint8 LINK_STATE_LOST=3
uint8 LINK_STATE_SILENT=4
uint8 LINK_STATE_OFF=5
uint8 LINK_STATE_ERROR=6

uint8 STOP_BUTTON_PRESENT=1
uint8 STOP_BUTTON_LOST=2

uint8 LIMIT_OBSTACLE=1
uint8 LIMIT_DROP=2
uint8 LIMIT_CREEPING=3
uint8 LIMIT_PUSHING=4
uint8 LIMIT_BLIND=5

uint8 ASSIST_HEADING=1
uint8 ASSIST_CORRIDOR=2
uint8 ASSIST_DOORWAY=3

std_msgs/Header header
string text  # the state in a sentence, for people only

uint8 activity       # ACTIVITY_. A held chair may still be braking, or be driven by its joystick
uint8 driver         # DRIVER_
uint8 travel         # WAY_FORWARD or WAY_BACKWARD
uint8 turn           # WAY_LEFT or WAY_RIGHT
string place         # where Nav2 is taking it
float64 remaining_s  # until the move ends for want of a word; infinite if it will not
bool lapsing         # that is about to happen
float64[2] velocity  # as commanded: m/s forward, and rad/s to the left
float64[2] wheels    # left and right, in m/s
bool measured        # false where `wheels` is only what was commanded

uint8[] holds       # HOLD_: all that keeps the chair still now, the gravest first. No word lifts one
string hold_detail  # of the gravest, for people: the port's error, the sensor's topic or the node's name
uint8 halt          # HALT_: why the last move ended. The next move or wake word clears it
uint8 halt_hold     # HOLD_: with HALT_HOLD, which one it was. That hold may be over
uint32 halts        # how many moves have ended without the rider's asking
uint32 faults       # how often the hearing failed or the drive stalled, moving or not

bool awake
bool always_awake
bool step_mode
float64 pace        # m/s of the present move, or else of the next "forward"
Verdict[] previews  # what each stock command, any "action:" and any "place:" would do now
Verdict[] verdicts  # on the last few things heard, the latest last

bool connected         # whether there is a port, or a reader of cmd_vel
uint8 link             # LINK_STATE_, or NONE without a port
int8 battery_percent   # -1 unless the controller has just reported it
bool battery_low
uint8 stop_button      # STOP_BUTTON_, or NONE if emergency_stop has never had a publisher
bool source_waiting    # cmd_vel_in is shut out until it has returned to zero

bool sensing              # whether a scanner or a range sensor is configured
float64[3] outline        # metres ahead of the axle, behind it, and to each side
float64[4] clearance      # m forward and backward, and rad left and right; infinite if none is seen
uint8[] blocked           # WAY_: where a word would be refused, or would only push
uint8 limit               # LIMIT_: what keeps the speed below the pace
float64[<=2] limit_point  # x and y of what limits or last halted it, in base_link; or empty
float32[] obstacles       # x and y of up to 120 of the points that it sees, in base_link
uint8 assist              # ASSIST_: what is steering, besides the rider
