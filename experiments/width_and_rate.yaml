# yaml-language-server: $schema=sweep.schema.json
title: Width and learning rate together
section: Optimization
order: 320
notes: |
  Settings interact, so the best value of one depends on the others. Here every width meets every
  learning rate for 1,000 steps. No rate rescues a network that is too narrow, and no width rescues
  a rate that is too small. A rate of 100 hurts every width, and the narrow ones most. Between those
  edges the choice hardly matters.

base:
  iterations: 1000
  record_every: 20

sweep:
  hidden: [1, 2, 4, 8, 16, 32]
  learning_rate: [0.01, 0.1, 0.3, 1, 3, 10, 100]
  seed: {from: 0, to: 2}

figures:
  - name: heatmap
    kind: heatmap
    x: learning_rate
    y: hidden
    caption: Test accuracy after 1,000 steps.
  - name: cost
    kind: curves
    where: {hidden: [2, 4, 32], learning_rate: [0.1, 0.3, 3]}
    color: learning_rate
    columns: hidden
    caption: The same three rates at three widths.

expect:
  - claim: No learning rate rescues one or two units
    where: {hidden: [1, 2]}
    metric: test_acc
    max: 0.75
  - claim: No width rescues a rate of 0.01
    where: {learning_rate: 0.01}
    metric: test_acc
    max: 0.75
  - claim: From four units on, rates from 0.3 to 3 all work
    where: {hidden: [4, 8, 16, 32], learning_rate: [0.3, 1, 3]}
    metric: test_acc
    over: median
    min: 0.85
