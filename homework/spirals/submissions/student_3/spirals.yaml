# A typo makes this one invalid.
base:
  dataset: spiral
  noise: 0.3
  iterations: 2000
  hidden: 16
  learing_rate: 0.5
