# yaml-language-server: $schema=sweep.schema.json
title: Momentum, RMSProp and Adam
section: Optimization
order: 340
notes: |
  Four optimizers get the same mini-batches, on three spirals. Each needs **its own learning rate**, so a
  comparison at one rate says little. Here each is tried at seven, and then shown at a good one.

  **Momentum** steps along a running average of the gradient. In the course's form that smooths the
  path without lengthening the steps, so at a small rate it is as slow as plain descent. It gains at large rates.
  **RMSProp** divides each gradient by its recent size, so that every parameter moves at about the
  learning rate however flat the cost is. **Adam** does both.

base:
  dataset: spiral
  samples: 600
  hidden: [16, 16]
  init: xavier
  batch_size: 64
  iterations: 600
  record_every: 20
  target_acc: 0.95

cases:
  plain descent (0.3): {optimizer: gd, learning_rate: 0.3}
  momentum (1): {optimizer: momentum, learning_rate: 1}
  RMSProp (0.01): {optimizer: rmsprop, learning_rate: 0.01}
  Adam (0.03): {optimizer: adam, learning_rate: 0.03}
  every rate: {}

sweep:
  optimizer: [gd, momentum, rmsprop, adam]
  learning_rate: [0.003, 0.01, 0.03, 0.1, 0.3, 1, 3]
  seed: {from: 0, to: 2}

figures:
  - name: cost
    kind: curves
    where: &tuned {case: [plain descent (0.3), momentum (1), RMSProp (0.01), Adam (0.03)]}
    log_y: true
    caption: Each optimizer at a rate that suits it. Plain descent is the slowest.
  - name: rates
    kind: heatmap
    where: {case: every rate}
    x: learning_rate
    y: optimizer
    value: train_acc
    caption: RMSProp and Adam work at small rates, and plain descent and momentum at large ones. No rate suits all four.
  - name: boundaries
    kind: boundaries
    where: {case: every rate, learning_rate: 0.01}
    caption: All four at a rate of 0.01, after 600 mini-batches. It suits only RMSProp and Adam.
  - name: data
    kind: data
    caption: Three classes, so the output layer is a softmax.

expect:
  - claim: At a rate that suits it, each optimizer untangles the spirals
    where: *tuned
    metric: test_acc
    over: median
    min: 0.9
  - claim: Momentum, RMSProp and Adam end at a lower cost than plain descent
    where: {case: [momentum (1), RMSProp (0.01), Adam (0.03)]}
    metric: cost
    over: median
    below: {case: plain descent (0.3)}
  - claim: At Adam's rate, plain descent and momentum have not reached 95%
    where: {optimizer: [gd, momentum], learning_rate: 0.03}
    metric: steps_to_target
    equals: never
  - claim: At momentum's rate, RMSProp and Adam fail
    where: {optimizer: [rmsprop, adam], learning_rate: 1}
    metric: train_acc
    over: median
    max: 0.85
