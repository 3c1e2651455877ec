# yaml-language-server: $schema=sweep.schema.json
title: Why not the squared error?
section: From a line to a network
order: 130
notes: |
  One sigmoid unit, one input that tells two rings apart, and a first weight of the wrong sign. The
  larger it is, the more **confidently wrong** the unit starts.

  The gradient of the squared error has the sigmoid's slope as a factor, and that is nearly zero where
  the output is near 0 or 1. So the worse the start, the slower the learning. In the gradient of the
  **cross-entropy** the slope cancels, and what is left is the error itself, ŷ − y.

base:
  dataset: circles
  features: [x1^2 + x2^2]
  samples: 100
  standardize: true
  hidden: 0
  init: constant
  learning_rate: 0.5
  iterations: 600
  record_every: 2
  target_acc: 0.95

sweep:
  loss: [cross_entropy, mse]
  init_scale: [1, 5, 10]

figures:
  - name: learning
    kind: curves
    y: [train_acc, grad_norm]
    columns: init_scale
    caption: With the squared error, the more wrong the unit is, the smaller its gradient.

expect:
  - claim: The cross-entropy recovers within 40 steps from every start
    where: {loss: cross_entropy}
    metric: steps_to_target
    max: 40
  - claim: From a small weight, so does the squared error
    where: {loss: mse, init_scale: 1}
    metric: steps_to_target
    max: 40
  - claim: From a large one it still gets four in five wrong after 600
    where: {loss: mse, init_scale: 10}
    metric: train_acc
    max: 0.2
