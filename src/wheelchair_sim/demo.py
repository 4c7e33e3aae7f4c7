"""`wheelchair-voice demo`: the six nodes between a simulated room and an emulated chair."""

import argparse
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from wheelchair_bringup.arguments import Options
from wheelchair_bringup.description import describe
from wheelchair_bringup.installation import find_nodes
from wheelchair_bringup.network import own_domain
from wheelchair_bringup.supervisor import supervise
from wheelchair_core.settings import PAPER_METHODS
from wheelchair_display.browser import Browser
from wheelchair_display.settings import address
from wheelchair_sim.demo_scene import DEMO_SCRIPT, write_scene
from wheelchair_sim.emulators import EMULATORS
from wheelchair_sim.speedometer import Speedometer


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
        overrides["awake"] = args.method in PAPER_METHODS  # The paper has no wake word.
        browser, shown = Browser(), not args.headless
        options = Options(display=shown, display_port=browser.port, tones=shown)
        nodes = describe(None, overrides, options)
        environment = os.environ | {"ROS_DOMAIN_ID": domain}
        environment["RCUTILS_LOGGING_USE_STDOUT"] = "1"
        environment["RCUTILS_LOGGING_BUFFERED_STREAM"] = "0"
        speedometer = Speedometer(chair)

        def idle() -> None:
            chair.serve_once()
            for line in speedometer.news(time.monotonic()):
                print(line, flush=True)
            if shown:
                browser.open_when_served()

        if shown:
            print(f"Opening the display at {address(browser.port)}", flush=True)
        return supervise(nodes, environment, idle=idle)
