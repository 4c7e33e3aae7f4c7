"""A scripted rider: slow to react, unsure of distances, and sometimes misheard."""

from math import atan2, cos, degrees, inf, remainder, sin, tau
from random import Random

from wheel_controller.state import Halt, Limit, Outcome
from wheelchair_core.blocks import Decision, Rejection

REACTION_S = 0.7  # from seeing something to starting the word
WORD_S = 0.5
HANGOVER_S, STOP_DELAY_S = 0.35, 0.1  # from the end of a word to its decision
# The shares of words that are obeyed, about as in the noisy rows of docs/results.md. Of the rest,
# most are rejected as lone words, which halts a moving chair, and a few are taken for a move.
HEARD, STOP_HEARD = 0.87, 0.97
UNNOTICED, WRONG_MOVE = 0.15, 0.02
SIGHT_M, SIGHT_RAD, TIMING = 0.02, 0.02, 0.1  # standard deviations of the rider's judgement
SETTLE_S = 0.3  # after a turn, until the wheels have finished it and its effect can be seen
LOOK_S = 1.5  # for which one misjudgement lasts
MOVES = ("forward", "backward", "left", "right")
WALL_AHEAD_M, WALL_ASIDE_M = 2.5, 0.4  # the chair touches at 0.575 m from the middle
PATIENCE_S = 400.0
FRONT = 0.7


class Rider:
    """Counts every word that is said, the wake word and repeats included."""

    def __init__(self, outing, task, heard=HEARD):
        self.outing, self.task, self.world = outing, task, outing.world
        self.settings, self.heard = outing.drive.settings, heard
        self.random = Random(f"rider {task.seed}")
        self.words, self.backed_off = [], 0
        self.looked_at = self.turned_at = -inf

    def ride(self):
        """Returns the seconds that the task took, or None if the rider gave up."""
        start = self.world.now
        while not self.task.done(self.world):
            if self.world.now > start + PATIENCE_S:
                return None
            if command := self.choose(self.outing.drive.state):
                self.say(command)
            else:
                self.outing.run(0.096)
        return self.world.now - start

    def say(self, command):
        stops = command == "stop"
        onset_s = WORD_S + (STOP_DELAY_S if stops else HANGOVER_S)
        self.outing.run(REACTION_S + onset_s - 0.032)
        self.words.append(command)
        rejection, luck = None, self.random.random()
        if self.random.random() > (max(STOP_HEARD, self.heard) if stops else self.heard):
            if luck < UNNOTICED:
                return
            wrong = luck > 1 - WRONG_MOVE
            command, rejection = (
                (self.random.choice(MOVES), None) if wrong else ("", Rejection.UNSURE)
            )
        self.outing.block(Decision(command, rejection, "", 1.0, WORD_S, True, onset_s))

    def choose(self, state):
        if len(self.world.contacts) > self.backed_off:
            if state.travel == "backward":
                self.backed_off = len(self.world.contacts)
                return None
            return "stop" if state.driver else "backward" if state.awake else "wake"
        if state.travel:
            return self.while_travelling(state)
        if state.turn or not self.world.still:
            return None
        return self.at_rest(state) if state.awake else "wake"

    def at_rest(self, state):
        x, y, heading = self.foresee(0.0)
        if self.task.name == "lift":
            error = degrees(remainder(self.task.goal.heading - heading, tau))
            return "turn_around" if abs(error) > 150 else self.turn(error, 0, 30)
        if self.task.name == "table":
            if x > self.task.goal.high[0] + 0.05:
                return "backward"
            near = x > self.task.goal.low[0] - 0.6
            if near and not state.sensing and not state.step_mode:
                return "step_mode"
        helped = self.trusts_the_help(state) and state.halt is not Halt.OBSTACLE
        if not helped and (word := self.turn(self.error(x, y, heading), self.tolerance(x), 30)):
            return word if not state.blocked else self.way_out(word, state)
        if "forward" in state.blocked:
            return self.way_out("forward", state)
        resumes = self.outing.drive.preview("resume").outcome is Outcome.OBEYED
        return "resume" if resumes and self.task.name == "corridor" else "forward"

    def way_out(self, word, state):
        return "backward" if word.removeprefix("nudge_") in state.blocked else word

    def while_travelling(self, state):
        if state.step_mode or state.limit is Limit.CREEPING:
            return None
        if state.travel == "backward":
            return None
        name, goal = self.task.name, self.task.goal
        x, _, _ = self.foresee(REACTION_S + WORD_S + STOP_DELAY_S + 0.3)
        if name == "table" and not state.sensing and x > goal.low[0] - 0.2:
            return "stop"
        if name != "table" and x > goal.low[0] + 0.25:
            return "stop"
        x, y, heading = self.foresee(REACTION_S + WORD_S + HANGOVER_S)
        if state.turn:
            self.turned_at = self.world.now
        if self.world.now > self.turned_at + SETTLE_S and not self.trusts_the_help(state):
            error = self.error(x, y, heading)
            if name == "door" and abs(x + FRONT) < 0.2 and abs(error) > 8:
                return "stop"
            tolerance = self.tolerance(x)
            if name == "corridor":  # steer when closing on a wall, or when a word is due anyway
                aside = y + WALL_AHEAD_M * sin(heading)
                closing = abs(aside) > WALL_ASIDE_M and aside * heading > 0
                tolerance = 0.0 if closing else 2.5 if state.lapsing else inf
            if name == "table" and x > goal.low[0] - 0.6:
                tolerance = inf  # no time for any word but "stop"
            if word := self.turn(error, tolerance, 15):
                return word
        if state.lapsing and x + state.pace * 1.2 < goal.low[0] + 0.25:
            return "forward"
        hurries = name == "corridor" and goal.low[0] - x > 15
        if hurries and state.pace < min(self.settings.top_speed, 1.2):
            return "faster"
        return None

    def trusts_the_help(self, state):
        return state.sensing and self.task.name != "table"

    def foresee(self, seconds):
        """Where the rider thinks that the chair will be."""
        if self.world.now > self.looked_at + LOOK_S:
            self.looked_at = self.world.now
            spreads = SIGHT_M, SIGHT_M, SIGHT_RAD, TIMING
            self.errors = [self.random.gauss(0, spread) for spread in spreads]
        x, y, heading = map(sum, zip(self.world.pose, self.errors, strict=False))
        metres = self.world.velocity.linear * seconds * (1 + self.errors[3])
        return x + metres * cos(heading), y + metres * sin(heading), heading

    def error(self, x, y, heading):
        """Degrees to the left, to a point on the middle line that suits the task."""
        ahead = {"corridor": 8.0, "door": max(0.05 - x, 1.0), "table": max(-x, 2.0)}[self.task.name]
        return degrees(remainder(atan2(-y, ahead) - heading, tau))

    def tolerance(self, x):
        return {"corridor": 5.0, "door": 4.5 if x < 0 else 10.0, "table": 9.0}[self.task.name]

    def turn(self, error, tolerance, whole_from):
        if abs(error) <= tolerance:
            return None
        side = "left" if error > 0 else "right"
        return side if abs(error) > whole_from else f"nudge_{side}"
