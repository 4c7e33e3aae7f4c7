# Two bars where the paper's are. Each has three microphones 4.5 cm apart, and a fourth on a post
# 5 cm above the middle one, which tells above from below.
# Metres in base_link: x forward, y left, z up from the floor.
microphones:
  - [0.2182, 0.2718, 0.76]
  - [0.2500, 0.2400, 0.76]
  - [0.2818, 0.2082, 0.76]
  - [0.2500, 0.2400, 0.81]
  - [0.2182, -0.2718, 0.76]
  - [0.2500, -0.2400, 0.76]
  - [0.2818, -0.2082, 0.76]
  - [0.2500, -0.2400, 0.81]
user_area: {min: [-0.04, -0.14, 0.98], max: [0.20, 0.14, 1.24]}
