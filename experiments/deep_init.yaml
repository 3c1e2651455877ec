# yaml-language-server: $schema=sweep.schema.json
title: Initialising a deeper network
section: Backpropagation
order: 240
notes: |
  With more layers the size of the first weights matters more, because each layer multiplies the
  spread of its input. From **zeros** nothing ever moves. From **large** weights the spread of Z
  grows with every layer, and the network starts confidently wrong.

  **He initialisation** gives the weights a variance of 2 / inputs, which keeps the spread of a
  ReLU layer's output equal to that of its input. For tanh, **Xavier initialisation** does the same with 1 / inputs.

shared: &untrained
  hidden: [50, 50, 50, 50, 50]
  standardize: true
  iterations: 0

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
  ReLU, large: {<<: *untrained, init_scale: 0.4}
  ReLU, He: {<<: *untrained, init: he}
  tanh, small: {<<: *untrained, activation: tanh, init_scale: 0.07}
  tanh, Xavier: {<<: *untrained, activation: tanh, init: xavier}
  tanh, large: {<<: *untrained, activation: tanh, init_scale: 1}

figures:
  - name: cost
    kind: curves
    where: &trained {case: [zeros, large, He]}
    caption: Large weights start at a huge cost and recover only in part.
  - name: boundaries
    kind: boundaries
    where: *trained
    caption: Only He initialisation finds the ring.
  - name: flow
    kind: flow
    where: {case: ["ReLU, large", "ReLU, He"]}
    show: Z
    xlim: [-20, 20]
    at: 0
    caption: Five layers of ReLU, before training. Weights of twice He's size double the spread of Z in every layer.
  - name: histograms
    kind: flow
    where: {case: ["tanh, small", "tanh, Xavier", "tanh, large"]}
    show: A
    at: 0
    caption: Five layers of tanh, before training. From small weights the activations fade to 0, and from large ones they saturate at ±1.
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
  - claim: Large weights saturate about half of the tanh outputs
    where: {case: "tanh, large"}
    metric: saturated_init
    min: 0.4
  - claim: Xavier's saturate hardly any
    where: {case: "tanh, Xavier"}
    metric: saturated_init
    max: 0.01
  - claim: He initialisation gets 90% of the training set right
    where: {case: He}
    metric: train_acc
    min: 0.9
  - claim: And beats large weights on the test set
    where: {case: He}
    metric: test_acc
    above: {case: large}
