"""Audio from another node's topics, on the real graph."""

import os

import numpy as np
import pytest
from audio_common_msgs.msg import AudioDataStamped, AudioInfo
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data

from wheelchair_core.blocks import BLOCK, BLOCK_S
from wheelchair_core.pcm import PcmLayout
from wheelchair_core.ros.messages import header, pack_audio
from wheelchair_sim.testing.processes import command, wait_for
from wheelchair_sim.testing.rig import Rig

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)


@pytest.mark.parametrize("latched", [True, False])
def test_any_qos_is_heard_and_stereo_over_eight_channels_is_refused(latched):
    qos, rng = LATCHED if latched else qos_profile_sensor_data, np.random.default_rng(0)
    with Rig([], start=False) as rig:
        infos = rig.node.create_publisher(AudioInfo, "/stereo/audio_info", qos)
        audio = rig.node.create_publisher(AudioDataStamped, "/stereo/audio_stamped", qos)
        infos.publish(info := AudioInfo(**PcmLayout(8)._asdict()))

        def publish():
            block = np.tile(rng.normal(0, 0.01, (BLOCK, 2)).astype(np.float32), 4)
            audio.publish(pack_audio(block, header(rig.node.get_clock().now().nanoseconds)))
            if not latched:
                infos.publish(info)

        rig.node.create_timer(BLOCK_S, publish)
        rig.run("--input", "topic:/stereo", "--layout", "joined")
        wait_for(lambda: "no array" in rig.text("mic_array_driver"), 40, "the refusal")
        wait_for(lambda: "none" in rig.status, 40, "the drive, which has no protocol")
        status = command("status", env=os.environ | {"ROS_DOMAIN_ID": rig.domain}).stdout
    assert status.startswith("held: nothing is being heard\nnothing is connected")
    assert "\nmic_array_driver: the input is no array" in status
