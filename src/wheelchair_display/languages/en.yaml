# All that the page says, in English. To add a language, translate a copy of this file.
# $wake, $forward or the name of any other command becomes the rider's word for it, in quotes.

code: en
letters: ""  # a vocabulary file with any of these letters chooses this language
quoted: “$word”
own_sound: your own sound for $word
comma: ", "
and: $others and $last
space: " "  # between sentences
seconds_ago: $count s ago
minutes_ago: $count min ago

page:
  title: Wheelchair voice drive
  no_script: This page needs JavaScript, and its stop button does nothing without it.
  stop: STOP
  stop_keys: Space or Esc
  stop_unconfirmed: The stop is not confirmed. Use the emergency switch.
  no_data: No data
  connecting: The page has not reached the chair yet.
  disconnected: The connection is lost. The chair may be moving.
  lock: Lock
  unlock: Hold to unlock
  lock_failed: The lock did not change. Try again.
  heard: Last heard
  around: Around the chair
  words: What each word does now
  sounds: Sounds, from above
  microphones: Microphones
  messages: Messages for the fitter
  wheels: Wheels
  left_wheel: Left
  right_wheel: Right
  legend:
    area: Rider's place
    rider: Rider's voice
    microphone: Microphone
    noise: Noise

headline:
  stopped: Stopped
  stopping: Stopping
  rolling: Rolling
  forward: Going forward
  backward: Going backward
  left: Turning left
  right: Turning right
  forward_left: Steering left
  forward_right: Steering right
  backward_left: Backing, turning left
  backward_right: Backing, turning right
  moving: Moving
  place: Going to $place
  joystick: Joystick driving
  other_source: Another control is driving
  finished: Finished

detail:
  no_drive: The drive is not reporting. The chair may be moving.
  finished: The voice drive has stopped the chair and shut down.
  rolling: The wheels are turning, but not on a voice command.
  still_turning: The wheels are still turning.
  ready: The chair is ready.
  lapsing: This move is about to end.

advice:
  wake: Say $wake to wake the chair.
  move: Say where to go, such as $forward.
  any_word: Say one of the words that are lit.
  resume: Say $resume to go on.
  stop: Say $stop to stop.
  renew: Say $forward to keep going.
  blocked: Go another way, or wait until this one is free.
  near: Go another way, or ask again to go closer.
  push: Go another way, or say $word again to push gently.
  no_word: No word will move the chair.

mode:
  awake: Awake
  asleep: Asleep
  step: Step mode
  pace: Pace $speed m/s
  battery: Battery $percent%
  no_battery: "Battery: no data"

# What keeps the chair still: its name, what will release it, and how to say that it is over.
hold:
  emergency_stop:
    name: Emergency stop
    remedy: A carer must release the switch and run “wheelchair-voice reset”.
    over: The emergency stop has been reset.
  lock:
    name: Locked
    remedy: A carer can press and hold the unlock button.
    over: The lock has been lifted.
  exit:
    name: Shutting down
    remedy: Start the voice drive again to use it.
    over: The voice drive has started again.
  bypassed:
    name: Two drives at once
    remedy: Another program is sending speeds to the wheels. The fitter must end it.
    over: The other program has gone.
  joystick:
    name: Joystick in use
    remedy: Let go of the joystick to drive by voice.
    over: The joystick has been let go.
  link:
    name: No link to the motors
    remedy: Check the chair's power and its cable.
    over: The link to the motors is back.
  silence:
    name: Cannot hear
    remedy: It waits for sound from the microphones.
    over: The hearing is back.
  late:
    name: Hearing is late
    remedy: The computer is too busy. It waits until that has passed.
    over: The hearing has caught up.
  early:
    name: Clocks disagree
    remedy: The fitter must set the computers' clocks to the same time.
    over: The clocks agree again.
  not_fitted:
    name: Wheels not fitted
    remedy: The fitter must run “wheelchair-voice fit-wheels”.
    over: The wheels are fitted.
  test_only:
    name: Set up for tests only
    remedy: This input, clock, method or array may not drive a real chair. Ask the fitter.
    over: The test is over.
  no_stop_button:
    name: No emergency switch
    remedy: Check that the emergency switch is connected.
    over: The emergency switch is back.
  not_enabled:
    name: Enable switch is off
    remedy: Close the enable switch, and keep it closed.
    over: The enable switch is on again.
  sensor_silent:
    name: Cannot see
    remedy: An obstacle sensor is silent. Check its power and its cable.
    over: The obstacle sensor is back.
  sensor_stale:
    name: Cannot see
    remedy: An obstacle sensor's readings are late. It waits for fresh ones.
    over: The obstacle sensor has caught up.
  sensor_invalid:
    name: Cannot see
    remedy: An obstacle sensor gives no usable readings. Check that nothing covers it.
    over: The obstacle sensor works again.
  sensor_misframed:
    name: Cannot see
    remedy: The fitter must say where an obstacle sensor is mounted.
    over: The obstacle sensor's mount is known.

link_state:
  ready: The motor controller answers.
  unconfirmed: This motor controller never answers.
  lost: The cable to the motor controller is unplugged, or its port cannot be used.
  silent: The motor controller does not answer.
  "off": The chair is switched off.
  error: The motor controller reports an error.

# Why the last move ended.
halt:
  stop_word: It was told to stop.
  sleep_word: It was told to sleep.
  other_word: A word did not go with the move.
  button: The stop button was pressed.
  arrived: The move is complete.
  other_source: Another control took over.
  lapsed: The move's time ran out.
  shout: It heard a cry.
  protest: It heard a protest.
  misheard: It heard a word that it did not understand.
  obstacle: It stopped for an obstacle.
  drop: It stopped at a drop in the floor.
  off_course: It could not keep its direction.
  source_silent: The other control fell silent.
  navigation_failed: It found no way to get there.
  hold: Something held it, and that is over.
  audio_lost: Some sound was lost for a moment.
  stalled: The computer stalled for a moment.
  setting: A setting was changed.

limit:
  obstacle: It is slowing for an obstacle.
  drop: It is slowing for a drop in the floor.
  creeping: It is creeping up to an obstacle.
  pushing: It is pushing gently.
  blind: It is going slowly, because it cannot see that way.

assist:
  heading: It is keeping its direction.
  corridor: It is keeping to the corridor.
  doorway: It is lining up with the doorway.

# What each command means.
command:
  forward: Go forward
  backward: Go backward
  left: Turn left
  right: Turn right
  nudge_left: A little left
  nudge_right: A little right
  turn_around: Turn around
  faster: Speed up
  slower: Slow down
  step_mode: Small steps
  travel_mode: Leave step mode
  resume: Go on as before
  stop: Stop the chair
  wake: Wake the chair
  sleep: Stop listening
  action: "Action: $name"
  place: Go to $name

# What a command does instead, in some states.
effect:
  keep_going: Keep going
  step_forward: One step forward
  step_backward: One step back
  steer_left: Steer left
  steer_right: Steer right
  straighten: Straighten up
  push: Push gently
  stay_awake: Stay awake
  only_stop: Only stops
  nothing: Nothing now
  blocked: Blocked

heard:
  nothing: Nothing yet
  obeyed: "Obeyed: $effect"
  only_stopped: The chair only stopped.
  refused: Not obeyed.
  ignored: Nothing was done.
  unsure_of: $word?
  own: own sound

# Why a command was not obeyed.
reason:
  asleep: The chair was asleep, and needs $wake first.
  held: The chair could not move at the time.
  too_soon: It came too soon after a halt.
  same_utterance: It was part of something already acted on.
  move_ended: The move that it was meant for had ended.
  contradicts: The word did not go with the move.
  braking: The chair was still braking.
  blocked: That way was blocked.
  drop: The floor drops away there.
  at_limit: It was already at its limit.
  nothing_to_resume: There was nothing to go on with.
  unknown: The drive does not know that command.

# Sounds that were no command: what to call each, and why it was none.
rejection:
  not_rider:
    name: Someone else
    why: It did not come from the rider's place.
  not_command:
    name: Other speech
    why: It was not a command on its own.
  unsure:
    name: An unclear word
    why: It was not clear enough. Say it again.
  shout:
    name: A cry
    why: A cry stops a moving chair.
  urgent:
    name: A protest
    why: A protest stops a moving chair.

way:
  forward: Ahead
  backward: Behind
  left: Left
  right: Right

around:
  free: free
  free_metres: $metres m
  free_degrees: $degrees°
  blocked: blocked
  unseen: unseen
  no_sensor: No obstacle sensor. The chair sees nothing.
  measured: Measured path, $metres m grid
  estimated: Estimated path, $metres m grid

sounds:
  speaking: The rider is speaking.
  silent: The rider is silent.
  noise: "Noise: $sides."
  no_noise: No noise is located.
  side:
    ahead: ahead
    ahead_left: ahead-left
    left: left
    behind_left: behind-left
    behind: behind
    behind_right: behind-right
    right: right
    ahead_right: ahead-right

microphone:
  name: Microphone $number
  ok: ok
  failed: failed

part:
  mic_array_driver: The microphone input
  sound_localizer: The sound localiser
  beamformer: The beamformer
  feature_compensator: The noise compensator
  command_recognizer: The word recogniser
  wheel_controller: The drive
  display: The display
  markers: The rviz drawing
  recorder: The recorder

notice:
  not_running: $part is not running.
  returned: $part stopped for a moment, and is back.
  trouble: $part reports trouble.
  microphone_failed: Microphone $numbers has failed.
  microphones_failed: Microphones $numbers have failed.
  no_audio: No sound is arriving from the microphones.
  also_held: "Also: $name."
  battery_low: The battery is low. Charge it soon.
  not_connected: No motors are connected, so nothing really moves.
  stop_button_lost: The emergency switch is no longer connected.
  source_waiting: The other control must be let go before it can drive.

practice:
  title: Voice drive practice
  course: Course
  room: The simulated room
  trouble: Your words
  task: Task
  words: Words
  time: Time
  time_s: Time (s)
  bumps: Bumps
  seconds: $count s
  scanner: Obstacle scanner
  with_scanner: With the scanner
  without_scanner: Without the scanner
  result: Words $words, $seconds s, bumps $bumps
  bump: Bump!
  unfinished: (not finished)
  done: Well done!
  next: The next task starts in a moment.
  last: That was the last task.
  save: Save the summary
  noise: Noise
  level: Your voice above the noise
  motors: Motor noise
  bystander: A bystander gives commands
  bystander_said: The bystander said $word.
  room_note: Only the simulated microphones hear these.
  meter: Your microphone
  word: Word
  count: $understood of $tries
  understood: Understood
  missed: Missed
  gives_trouble: Gives trouble
  finished: Finished
  "yes": "yes"
  "no": "no"
  place: "From the start: x $x m, y $y m, heading $degrees°."
  no_trouble: No word has given trouble so far.
  some_trouble: The chair has trouble with $words. Teach it how you say them.
  unnamed: $count words were taken for no command. If you meant one, teach the chair how you say it.
  teach: Teach the ticked words
  cancel: Cancel
  save_voice: Save my words
  task_name:
    corridor: Corridor
    turns: Turns
    door: Door
    lift: Lift
    table: Table
    slalom: Slalom
    free: Free driving
  task_goal:
    corridor: Drive along the corridor, and stop in the green area.
    turns: Take both corners, and stop in the green area.
    door: Go through the doorway, and stop.
    lift: Turn round in the lift, to face its door.
    table: Stop square to the table, within 15 cm of it.
    slalom: Follow the dotted line round the cones, and stop in the green area.
    free: Drive wherever you like. Nothing is scored.

noise:
  none: None
  fan: A fan
  crowd: A crowd
  wind: Wind
  ventilator: A ventilator

condition:
  missing: No microphone. Plug one in, and allow this program to use it.
  muted: The microphone is silent. If you are speaking, it is muted.
  waiting: Say a word to try the microphone.
  soft: Too soft. Come closer, or turn the microphone up.
  loud: Too loud. Move back, or turn the microphone down.
  good: The microphone hears you well.

teaching:
  headline: Learning your words
  detail: The chair stays still until this is over.
  say: Say $word ($number of $count).
  checking: Checking the takes …
  odd: One take was unlike the others.
  alike: The chair cannot tell $word from $other. Choose another sound for it.
  learnt: The chair now knows how you say $words. Try again.
  gave_up: The takes vary too much, so nothing was changed. Try longer sounds, in a quieter place.
  too_many: That is more than one voice profile can hold. Tick fewer words.
  none_ticked: Tick the words to teach first.

# Why a take was of no use.
flaw:
  not_rider: Nothing was heard from the rider's place.
  clips: That was too loud.
  short: That was too short.
  soft: That was too soft against the noise.
  long: That was too long for a word.
  pause: That had a pause in it.
