# yaml-language-server: $schema=sweep.schema.json
title: Schedules, warm-up and clipping
section: Optimization
order: 350
notes: |
  Three ways to train at a rate that would otherwise be too large.

  A **schedule** lowers the rate towards the end, so that the noise of the mini-batches dies down.
  **Warm-up** raises it slowly at the start, when Adam's first full-sized steps can switch ReLUs off for good.
  **Clipping** shortens any gradient whose norm is over a limit, so that one bad batch cannot throw the weights far.

  They matter near the edge. At a tenth of this rate Adam needs neither a schedule nor warm-up on these spirals.

cases:
  constant: &adam
    dataset: spiral
    samples: 600
    test_samples: 0
    hidden: [16, 16]
    activation: relu
    init: he
    optimizer: adam
    learning_rate: 0.2
    batch_size: 16
    iterations: 1000
    record_every: 20
  cosine: {<<: *adam, schedule: cosine}
  warm-up and cosine: {<<: *adam, schedule: cosine, warmup: 200}
  not clipped: &plain {<<: *adam, optimizer: gd, learning_rate: 2, schedule: cosine, hidden: [16, 16, 16, 16], batch_size: 32, iterations: 600, record_every: 10}
  clipped at 0.5: {<<: *plain, clip_norm: 0.5}
  over a cliff: &cliff {objective: x^2/10 + 2*sigmoid(20*(x - 2)), start: {x: 4}, learning_rate: 1, iterations: 10}
  over a cliff, clipped at 1: {<<: *cliff, clip_norm: 1}

sweep:
  seed: {from: 0, to: 6}

figures:
  - name: schedules
    kind: curves
    where: {case: [constant, cosine, warm-up and cosine]}
    y: [learning_rate, cost]
    columns: case
    caption: Adam, with a peak rate of 0.2. At a constant rate the cost never settles.
  - name: dead
    kind: summary
    where: {case: [constant, cosine, warm-up and cosine]}
    y: dead_units
    caption: Of 32 ReLUs, how many are off for every example at the end.
  - name: cliff
    kind: landscape
    where: {case: [over a cliff, "over a cliff, clipped at 1"], seed: 0}
    columns: case
    caption: One step lands on the face of the cliff, where the gradient is over ten times as large.
  - name: clipping
    kind: curves
    where: {case: [not clipped, clipped at 0.5]}
    caption: Plain descent at a rate of 2, in four hidden layers. Without clipping the network seldom recovers from its first steps.

expect:
  - claim: With warm-up and a cosine, the median run passes 95%
    where: {case: warm-up and cosine}
    metric: train_acc
    over: median
    min: 0.95
  - claim: At a constant rate it ends at a higher cost than with a schedule
    where: {case: constant}
    metric: cost
    over: median
    above: {case: [cosine, warm-up and cosine]}
  - claim: Warm-up leaves fewer dead units
    where: {case: warm-up and cosine}
    metric: dead_units
    below: {case: cosine}
    over: median
  - claim: Clipped, the descent over the cliff ends lower
    where: {case: "over a cliff, clipped at 1"}
    metric: cost
    below: {case: over a cliff}
  - claim: Without clipping, the median run ends up guessing
    where: {case: not clipped}
    metric: train_acc
    over: median
    max: 0.34
  - claim: With it, the median run passes 95%
    where: {case: clipped at 0.5}
    metric: train_acc
    over: median
    min: 0.95
