# yaml-language-server: $schema=sweep.schema.json
title: Which activation function?
section: From a line to a network
order: 170
notes: |
  Without a nonlinearity the two layers multiply out to a single matrix, so the `linear` network
  **is** logistic regression, down to the cost at which it stops.

  Sigmoid learns the flower, but several times more slowly than tanh: its slope is at most ¼, and
  its outputs are not centred on zero.

  ReLU does not win here. The petals are wedges about the origin, which a few steep tanh units draw
  well and four ReLUs do not. ReLU's advantage is in deep networks, where it does not saturate.

base:
  iterations: 5000
  record_every: 10

sweep:
  activation: [linear, sigmoid, tanh, relu, leaky_relu]
  seed: {from: 0, to: 4}

figures:
  - name: cost
    kind: curves
    log_x: true
    caption: Tanh leaves the plateau first, and sigmoid later. The linear network never does.
  - name: boundaries
    kind: boundaries
    caption: Four hidden units of each kind.
  - name: accuracy
    kind: summary
    caption: Accuracy after 5,000 steps.
  - name: speed
    kind: summary
    y: steps_to_target
    caption: Steps until 85% of the training set is right.

expect:
  - claim: Here a linear hidden layer ends at the cost of logistic regression, 0.6731
    where: {activation: linear}
    metric: cost
    min: 0.67305
    max: 0.67315
  - claim: Like logistic regression, it only guesses
    where: {activation: linear}
    metric: train_acc
    max: 0.6
  - claim: Tanh usually reaches 85% sooner than sigmoid
    where: {activation: tanh}
    metric: steps_to_target
    over: median
    below: {activation: sigmoid}
  - claim: On the flower, four ReLU units usually do worse than four of tanh
    where: {activation: [relu, leaky_relu]}
    metric: train_acc
    over: median
    below: {activation: tanh}
