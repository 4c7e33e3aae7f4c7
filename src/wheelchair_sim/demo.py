"""`wheelchair-voice demo`: the six nodes between a simulated room and an emulated chair."""

import argparse
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from wheel_controller.motion import STILL, Wheels
from wheelchair_bringup.description import Options, describe
from wheelchair_bringup.installation import find_nodes
from wheelchair_bringup.network import own_domain
from wheelchair_bringup.supervisor import supervise
from wheelchair_display.browser import Browser
from wheelchair_display.settings import address
from wheelchair_sim.demo_scene import DEMO_SCRIPT, write_scene
from wheelchair_sim.emulators import EMULATORS
from wheelchair_sim.emulators.base import Emulator

_STEADY_S = 0.15


def main(args: argparse.Namespace) -> int:
    find_nodes(os.environ)  # so that a machine without ROS says so first
    print(f"A simulated room with a noise source, and an emulated {args.protocol} controller.")
    for line in DEMO_SCRIPT:
        print(f'{line.start_s:6.1f} s  the {line.talker} says "{line.word}"')
    with (
        TemporaryDirectory() as folder,
        own_domain() as domain,
        EMULATORS[args.protocol](Path(folder, "port")) as chair,
    ):
        print(f"Starting six ROS 2 nodes with ROS_DOMAIN_ID={domain}.", flush=True)
        scene = Path(folder, "scene.wav")
        write_scene(scene)
        overrides = {"input": str(scene), "method": args.method, "state_dir": folder}
        overrides |= {"port": str(chair.port), "protocol": args.protocol}
        browser, shown = Browser(), not args.headless
        options = Options(display=shown, display_port=browser.port, tones=shown)
        nodes = describe(None, overrides, options)
        environment = os.environ | {"ROS_DOMAIN_ID": domain}
        environment["RCUTILS_LOGGING_USE_STDOUT"] = "1"
        environment["RCUTILS_LOGGING_BUFFERED_STREAM"] = "0"
        speedometer = _Speedometer(chair)

        def idle() -> None:
            speedometer.watch()
            if shown:
                browser.open_when_served()

        if shown:
            print(f"Opening the display at {address(browser.port)}", flush=True)
        return supervise(nodes, environment, idle=idle)


class _Speedometer:
    """Prints the wheel speeds that the emulator was sent, each time that they settle."""

    def __init__(self, chair: Emulator) -> None:
        self._chair = chair
        self._shown: Wheels = STILL

    def watch(self) -> None:
        self._chair.serve_once()
        since, wheels = self._chair.history[-1]
        if wheels != self._shown and time.monotonic() > since + _STEADY_S:
            self._shown = wheels
            print(f"wheels: left {wheels.left:+.2f} m/s, right {wheels.right:+.2f} m/s", flush=True)
