"""`wheelchair-voice practice`: from the microphone to the page and the terminal."""

import signal
import time
from argparse import Namespace
from collections.abc import Iterable
from contextlib import ExitStack, closing
from threading import Event, Lock

from mic_array_driver.settings import DriverSettings
from mic_array_driver.sound_card import SoundCard, find_card
from wheelchair_bringup.config import load_settings
from wheelchair_core.blocks import BLOCK_S
from wheelchair_display.browser import open_page
from wheelchair_display.cues import Cues
from wheelchair_display.loudspeaker import Loudspeaker, has_loudspeaker
from wheelchair_display.server import PageServer
from wheelchair_display.settings import DisplaySettings, address
from wheelchair_display.wording import load_wording
from wheelchair_fitting.new_file import check_new, write_new
from wheelchair_practice.choices import Ambience
from wheelchair_practice.meter import Meter
from wheelchair_practice.microphones import LEAD_IN_S, Heard, Recording, live
from wheelchair_practice.serving import serve
from wheelchair_practice.session import Session
from wheelchair_practice.summary import summary
from wheelchair_practice.transcript import Transcript

_BROWSER_S = 5.0  # for which a recording waits for its page
_FRAME_S = 2.5 * BLOCK_S  # between the page's pictures of a moving chair, less half a block


def main(args: Namespace) -> int:
    given = {name: getattr(args, name) for name in ("array", "language", "voice", "awake")}
    settings = load_settings(args.config, given)
    recognizer, source = settings["command_recognizer"], DriverSettings(input=args.input)
    say = load_wording(recognizer.language, recognizer.voice, args.display_language)
    if args.summary:
        check_new(args.summary, args.replace)
    playing = Lock()
    if path := source.recording:
        recording = Recording(path)
        meter = Meter(recording.voice_db)
        blocks = recording.play(in_real_time=not args.headless)
    else:
        if args.headless or args.input:  # Otherwise the page says that it is missing, and waits.
            find_card(source, 1)
        meter, blocks = Meter(), live(SoundCard(source, 1), playing)
    transcript = Transcript(LEAD_IN_S if path else 0.0)
    ambience = Ambience(args.noise, args.snr, args.motors, args.bystander)
    session = Session(settings, say, ambience, meter, transcript.tell)
    turn, interrupted = Lock(), Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: interrupted.set())

    with ExitStack() as stack:
        server = loudspeaker = None
        session.start(args.task, args.scanner)
        if not args.headless:
            server = stack.enter_context(closing(serve(session, turn, args.display_port)))
            if args.tones and has_loudspeaker():
                loudspeaker = stack.enter_context(closing(Loudspeaker(playing)))
            _show(server, wait=path is not None)
        stack.enter_context(closing(blocks))
        _practise(session, blocks, turn, interrupted, transcript, server, loudspeaker)
    for task, _, score in session.results:
        print(session.report(task, score))
    if (last := session.attempt).unfinished:
        print(session.report(last.name, last.score), say("practice.unfinished"))
    print(session.verdict_on_voice())
    if args.summary:
        write_new(args.summary, summary(session).encode(), args.replace)
    return 0


def _show(server: PageServer, wait: bool) -> None:
    port = server.server_address[1]
    print(f"Opening the page at {address(port)} (Ctrl-C ends the practice)", flush=True)
    open_page(port)
    deadline = time.monotonic() + _BROWSER_S
    while wait and not server.watched and time.monotonic() < deadline:
        time.sleep(0.05)


def _practise(
    session: Session,
    blocks: Iterable[Heard],
    turn: Lock,
    interrupted: Event,
    transcript: Transcript,
    server: PageServer | None,
    loudspeaker: Loudspeaker | None,
) -> None:
    cues, shown_at = Cues(session.board, session.say, session.now), 0.0
    for heard in blocks:
        if interrupted.is_set():
            break
        with turn:
            session.step(heard)
            news = transcript.follow(session)
            tone = cues.due(session.now)
        frame_due = not session.attempt.world.still and session.now > shown_at + _FRAME_S
        if server and (news or frame_due):
            server.announce()
            shown_at = session.now
        if loudspeaker and tone and not session.lesson:
            loudspeaker.play(tone, DisplaySettings.volume)
    with turn:
        session.finish()
        transcript.follow(session)
