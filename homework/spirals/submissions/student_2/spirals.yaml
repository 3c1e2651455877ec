# Less noise, more steps and a lower bar: all three are ignored.
base:
  dataset: spiral
  noise: 0.1
  iterations: 20000
  hidden: 8
  learning_rate: 0.02
expect:
  - {claim: Reaches 50%, metric: test_acc, min: 0.5}
