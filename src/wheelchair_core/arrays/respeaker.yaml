# The ReSpeaker USB 4-Mic Array v2.0, flat on a desk, 45 cm in front of the talker's seat.
# It hears direction but hardly range, so it cannot tell the rider from someone behind them.
microphones:
  - [0.418, 0.000, 0.75]
  - [0.450, -0.032, 0.75]
  - [0.482, 0.000, 0.75]
  - [0.450, 0.032, 0.75]
user_area: {min: [-0.04, -0.14, 0.98], max: [0.20, 0.14, 1.24]}
