"""PocketSphinx with a grammar of the five commands, on one microphone, for benchmarks.acceptance.

It hears what its own voice detector, at its strictest, cuts out.
"""

import json
import sys

import numpy as np
import soundfile
from pocketsphinx import Decoder, Endpointer, Vad

GRAMMAR = "#JSGF V1.0; grammar g; public <c> = forward | backward | back | left | right | stop;"
MICROPHONE = 4
LEAD = 3200  # samples before the detector's start


def commands(decoder, path):
    audio = soundfile.read(path)[0][:, MICROPHONE]
    audio = (audio * 20_000 / np.abs(audio).max()).astype(np.int16)
    detector = Endpointer(window=0.24, ratio=0.7, vad_mode=Vad.STRICT)
    step = detector.frame_bytes // 2
    for end in range(step, len(audio), step):
        if detector.process(audio[end - step : end].tobytes()) and not detector.in_speech:
            start = max(round(detector.speech_start * 16_000) - LEAD, 0)
            decoder.start_utt()
            decoder.process_raw(audio[start:end].tobytes(), full_utt=True)
            decoder.end_utt()
            if (heard := decoder.hyp()) and heard.hypstr:
                yield end / 16_000, "backward" if heard.hypstr == "back" else heard.hypstr


def main():
    decoder = Decoder(lm=None, loglevel="FATAL")
    decoder.add_jsgf_string("commands", GRAMMAR)
    decoder.activate_search("commands")
    for path in sys.argv[1:]:
        for time_s, command in commands(decoder, path):
            print(json.dumps({"file": path, "time": time_s, "command": command}))


if __name__ == "__main__":
    main()
