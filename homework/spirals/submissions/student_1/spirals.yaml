# Full marks.
base:
  dataset: spiral
  noise: 0.3
  iterations: 2000
  hidden: [8, 8]
  init: xavier
  optimizer: adam
  learning_rate: 0.01
