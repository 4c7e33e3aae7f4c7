# The words of `--language en`. A copy of this file is a start for a vocabulary of your own.
forward:
  - forward /F AO R W ER D/
  - forward /F AO W ER D/
backward:
  - backward /B AE K W ER D/
  - back /B AE K/
left: left /L EH F T/
right: right /R AY T/
faster: faster /F AE S T ER/
slower: slower /S L OW ER/
stop: stop /S T AA P/
wake:
  - wheelchair /W IY L CH EH R/
  - wheelchair /HH W IY L CH EH R/
sleep: sleep /S L IY P/
