# yaml-language-server: $schema=sweep.schema.json
title: Momentum, RMSProp and Adam
section: Optimization
order: 340
notes: |
  All four optimizers get the same learning rate and the same mini-batches, on three spirals.

  **Momentum** steps along a running average of the gradient. In the course's form that smooths the
  path without lengthening the steps, so at a small rate it is as slow as plain descent.
  **RMSProp** divides each gradient by its recent size, so that every parameter moves at about the
  learning rate however flat the cost is. **Adam** does both.

  Plain descent would catch up with a larger rate: try `--set learning_rate=0.3`. What Adam saves
  is the search for that rate.

base:
  dataset: spiral
  samples: 600
  hidden: [16, 16]
  init: xavier
  learning_rate: 0.003
  batch_size: 32
  iterations: 3000
  record_every: 20
  target_acc: 0.95

sweep:
  optimizer: [gd, momentum, rmsprop, adam]
  seed: {from: 0, to: 4}

figures:
  - name: cost
    kind: curves
    caption: The curve of momentum lies on that of plain descent.
  - name: boundaries
    kind: boundaries
    caption: After 3,000 mini-batches.
  - name: data
    kind: data
    caption: Three classes, so the output layer is a softmax.

expect:
  - claim: RMSProp and Adam untangle the spirals
    where: {optimizer: [rmsprop, adam]}
    metric: test_acc
    min: 0.95
  - claim: At the same rate, plain descent and momentum have not reached 95%
    where: {optimizer: [gd, momentum]}
    metric: steps_to_target
    equals: never
