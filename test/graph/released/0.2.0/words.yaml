wake: hello chair
forward: [onward, まえ]
left: port
stop: [stop, halt /HH AO L T/]
