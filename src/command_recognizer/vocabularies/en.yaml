# The words of `--language en`. A copy of this file is a start for a vocabulary of your own.
forward:
  - forward /F AO R W ER D/
  - forward /F AO W ER D/
backward:
  - backward /B AE K W ER D/
  - back /B AE K/
left: left /L EH F T/
right: right /R AY T/
nudge_left: nudge left /N AH JH L EH F T/
nudge_right: nudge right /N AH JH R AY T/
turn_around:
  - turn around /T ER N ER AW N D/
  - turn around /T ER N AH R AW N D/
step_mode:  # "step mode" would be heard as "stop"
  - precision mode /P R IY S IH ZH AH N M OW D/
  - precision mode /P R IH S IH ZH AH N M OW D/
travel_mode: cruise control /K R UW Z K AH N T R OW L/
resume:
  - resume driving /R IH Z UW M D R AY V IH NG/
  - resume driving /R IY Z UW M D R AY V IH NG/
faster: faster /F AE S T ER/
slower: slower /S L OW ER/
stop: stop /S T AA P/
wake:
  - wheelchair /W IY L CH EH R/
  - wheelchair /HH W IY L CH EH R/
sleep: sleep /S L IY P/
