"""The arguments that `run` and the launch file share."""

from dataclasses import dataclass

from wheelchair_display.settings import DEFAULT_PORT

# The settings that can be given as arguments too.
OVERRIDES = (
    *("input", "array", "method", "language", "voice"),
    *("port", "protocol", "cmd_vel", "scan", "bench_test", "awake"),
)

# The first of each is the default.
CHOICES = {
    "network": ("host", "open"),
    "part": ("all", "hearing", "drive"),
    "layout": ("separate", "joined"),
}

# What `run` and the launch file say of the arguments that they share.
HELP = {
    "input": "a recording or bag, part of a sound card's name, or topic:NAMESPACE",
    "port": "the motor controller's serial port",
    "protocol": "the motor controller's make",
    "cmd_vel": "publish cmd_vel, as this type",
    "scan": "the topic of a laser scanner that is to guard the chair",
    "bench_test": "let what is only for tests, such as a recording, drive a real chair",
    "awake": "obey without the wake word",
    "layout": "a process for each node, or the hearing nodes joined in one, which is lighter",
    "use_sim_time": "judge the age of audio by /clock; with no input, listen to ros2 bag play",
    "display": "serve a page on this computer that shows the chair's state and can stop it",
    "display_port": f"that page's port; by default {DEFAULT_PORT}",
    "display_language": "that page's language: en, ja or a file; by default the vocabulary's",
    "tones": "beep for a command or a fault; on by default where there is a loudspeaker",
    "markers": "publish markers, for rviz or Foxglove",
    "record": "record the microphones and the ride to this folder, as a bag",
    "network": "host keeps ROS on this computer; open lets anyone on the network listen and drive",
    "part": "which of the nodes to start on this computer",
}


@dataclass(frozen=True)
class Options:
    """The arguments that shape the graph, and are no node's setting."""

    part: str = "all"
    layout: str = "separate"
    use_sim_time: bool = False
    markers: bool = False
    record: str = ""
    display: bool = False
    display_port: int = DEFAULT_PORT
    display_language: str = ""
    tones: bool = True
