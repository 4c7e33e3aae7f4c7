# The paper's two boards, 45 cm from the mouth.
# Metres in base_link: x forward, y left, z up from the floor.
microphones:
  - [0.2182, 0.2718, 0.76]
  - [0.2394, 0.2506, 0.76]
  - [0.2606, 0.2294, 0.76]
  - [0.2818, 0.2082, 0.76]
  - [0.2182, -0.2718, 0.76]
  - [0.2394, -0.2506, 0.76]
  - [0.2606, -0.2294, 0.76]
  - [0.2818, -0.2082, 0.76]
user_area: {min: [-0.04, -0.14, 0.98], max: [0.20, 0.14, 1.24]}
