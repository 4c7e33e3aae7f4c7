# The words of `--language ja`. A copy of this file is a start for a vocabulary of your own.
forward: まえ  # mae
backward: うしろ  # ushiro
left: ひだり  # hidari
right: みぎ  # migi
nudge_left: すこしひだり  # sukoshi hidari
nudge_right: すこしみぎ  # sukoshi migi
turn_around: はんかいてん  # hankaiten
step_mode: こきざみ  # kokizami
travel_mode: つうじょうそうこう  # tsuujou soukou
resume: うんてんさいかい  # unten saikai
faster: はやく  # hayaku
slower: ゆっくり  # yukkuri
stop:
  - ていし  # teishi
  - とまれ  # tomare
  - ストップ  # sutoppu
  - ストップ /S T OW P/  # with both its u unvoiced
  - ストップ /S T AA P/  # as in English, which is how the network often hears it
wake: くるまいす  # kurumaisu
sleep: おやすみ  # oyasumi
