# yaml-language-server: $schema=sweep.schema.json
title: Initialising a deeper network
section: Backpropagation
order: 240
notes: |
  With more layers the size of the first weights matters more, because each layer multiplies the
  spread of its input. From **zeros** nothing ever moves. From **large** weights the spread of Z
  grows from tens to thousands in three layers, and the network starts confidently wrong.

  **He initialisation** gives the weights a variance of 2 / inputs, which keeps the spread of a
  ReLU layer's output equal to that of its input.

base:
  dataset: circles
  samples: 300
  test_samples: 100
  noise: 0.05
  factor: 0.8
  hidden: [10, 5]
  activation: relu
  learning_rate: 0.01
  iterations: 15000
  rng: mt19937
  seed: 3

cases:
  zeros: {init: zeros}
  large: {init_scale: 10}
  He: {init: he}

figures:
  - name: cost
    kind: curves
    caption: Large weights start at a huge cost and recover only in part.
  - name: boundaries
    kind: boundaries
    caption: Only He initialisation finds the ring.
  - name: flow
    kind: flow
    scale: own
    where: {case: [large, He]}
    at: 0
    caption: The first forward pass. Compare the horizontal axes from layer to layer.
  - name: filmstrip
    kind: boundaries
    where: {case: He}
    at: [0, 3000, 7000, 15000]
    caption: From He initialisation, the boundary closes into a ring.

expect:
  - claim: From zeros the network guesses
    where: {case: zeros}
    metric: train_acc
    equals: 0.5
  - claim: He initialisation gets 90% of the training set right
    where: {case: He}
    metric: train_acc
    min: 0.9
  - claim: And beats large weights on the test set
    where: {case: He}
    metric: test_acc
    above: {case: large}
