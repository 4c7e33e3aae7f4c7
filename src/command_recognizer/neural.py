"""The default recogniser. A move must be a lone word, from the rider's place, and beyond doubt;
"stop" needs none of that."""

from dataclasses import replace

from command_recognizer.judge import CLEAR, LONGEST_S, Judge
from command_recognizer.network import load_network
from command_recognizer.settings import RecognizerSettings
from command_recognizer.shout import ShoutDetector
from command_recognizer.stop_spotter import StopSpotter
from command_recognizer.utterances import Segmenter, Utterance, rider_score
from command_recognizer.vocabulary import load_vocabulary
from wheelchair_core.blocks import BLOCK_S, Cepstra, Decision, Rejection, Talker
from wheelchair_core.commands import CALMING, STOP, WAKE

_HANGOVER = 10  # blocks of quiet after a lone word
_PAUSE_S = 0.55  # of quiet before it
# In noise the localiser hears only the vowel. While the network finds the word unfinished, it is
# asked again this many blocks later, up to a limit.
_AGAIN, _PATIENCE = 3, 15


class NeuralRecognizer:
    def __init__(self, settings: RecognizerSettings) -> None:
        self._network, words = load_network(), load_vocabulary(settings.language)
        self._judge = Judge(settings, self._network, words)
        stops = [word for word in words if word.command == STOP]
        self._spotter = StopSpotter(settings, self._network, stops)
        self._shouts = ShoutDetector(settings.shout_db)
        self._rider = Segmenter({Talker.RIDER}, _HANGOVER, LONGEST_S)
        self._others = Segmenter({Talker.NEAR, Talker.FAR}, _HANGOVER, LONGEST_S)
        self._pending: Utterance | None = None
        self._waited = 0
        self._just_woken = False

    def interrupt(self) -> None:
        """Blocks were lost. What is left of a word may still stop the chair, but not move it."""
        self._rider.interrupt()
        self._pending, self._just_woken = None, False

    def process(self, block: Cepstra) -> list[Decision]:
        decisions = [stop] if (stop := self._spotter.push(block)) else []
        if self._shouts.push(block):
            decisions.append(Decision(rejection=Rejection.SHOUT))
        if ended := self._rider.push(block):
            self._pending, self._waited = ended, 0
        elif self._pending:
            self._pending = replace(self._pending, blocks=[*self._pending.blocks, block])
            self._waited += 1
        if self._pending and self._waited % _AGAIN == 0:
            decisions += self._conclude(self._pending)
        if (other := self._others.push(block)) and self._is_someone_elses(other):
            decisions.append(Decision(rejection=Rejection.NOT_RIDER, duration_s=other.duration_s))
        return decisions

    def _conclude(self, utterance: Utterance) -> list[Decision]:
        paused = utterance.pause_s >= _PAUSE_S or self._just_woken
        if self._held_a_stop(utterance):
            decisions = []
        elif not paused or utterance.duration_s > LONGEST_S:
            decisions = self._judge.no_command(utterance, lone=False)
        elif (heard := self._network.hear(utterance.blocks)).is_whole():
            decisions = self._judge.lone_word(utterance, heard)
            if utterance.resumed(self._waited):
                decisions = [_without_move(each) for each in decisions]
        elif self._waited < _PATIENCE:
            return []
        else:
            decisions = self._judge.no_command(utterance, lone=False)
        onset_s = (len(utterance.blocks) - utterance.blocks.index(utterance.spoken[0])) * BLOCK_S
        decisions = [replace(each, onset_s=onset_s) for each in decisions]
        commands = [each.command for each in decisions if each.command]
        if commands:
            self._shouts.learn(utterance)
        self._pending, self._just_woken = None, commands == [WAKE]
        return decisions

    def _held_a_stop(self, utterance: Utterance) -> bool:
        return self._spotter.since_stop < len(utterance.blocks)

    def _is_someone_elses(self, utterance: Utterance) -> bool:
        clear = utterance.strength >= CLEAR and not self._held_a_stop(utterance)
        return clear and rider_score(utterance.spoken) <= 0


def _without_move(decision: Decision) -> Decision:
    if decision.command in ("", WAKE, *CALMING):
        return decision
    return Decision(rejection=Rejection.NOT_COMMAND, duration_s=decision.duration_s)
