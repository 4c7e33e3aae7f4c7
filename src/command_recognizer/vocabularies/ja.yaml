# The words of `--language ja`. A copy of this file is a start for a vocabulary of your own.
forward: まえ  # mae
backward: うしろ  # ushiro
left: ひだり  # hidari
right: みぎ  # migi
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
