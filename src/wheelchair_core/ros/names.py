"""The names by which the parts of the graph find each other."""

PACKAGE = "wheelchair_voice"

DRIVER = "mic_array_driver"
CONTROLLER = "wheel_controller"

# Each node after the driver, and the topics that it reads.
INPUTS = {
    "sound_localizer": ("audio",),
    "beamformer": ("audio", "localization"),
    "feature_compensator": ("enhanced",),
    "command_recognizer": ("cepstra",),
    CONTROLLER: ("hearing",),
}
NODES = (DRIVER, *INPUTS)
HEARING_NODES = NODES[:-1]
HEARING = "hearing"  # the executable that runs all of those
REMOTE = "remote"  # the executable behind `status`, `stop`, `lock`, `unlock` and `reset`
DESCRIBE = "describe"  # the executable that tells the launch file what to start
MARKERS, RECORDER = "markers", "recorder"  # These two are optional.

# The frame of live audio, and of all results. Audio in any other frame is taken as recorded.
BASE_FRAME = "base_link"
RECORDING_FRAME = "recording"

REFUSED = 2  # the exit status of a node that would fail again in the same way
