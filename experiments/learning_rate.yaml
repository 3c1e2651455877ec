# yaml-language-server: $schema=sweep.schema.json
title: Five learning rates, five fates
section: Optimization
order: 310
notes: |
  Gradient descent trusts the slope for the length of one step. A step that is **too short** gets
  nowhere in the time allowed. One that is a little too long lands on the other side of the valley,
  and the cost **oscillates**. Longer still, it lands higher than it began: the run is **unstable**.

  Tanh never overflows, because its outputs are bounded. An unbounded activation can: each step
  makes the weights larger, which makes the next step larger, until the numbers **overflow**. The
  clipped cost cannot exceed 27.6, so look for the explosion in the norm of the weights.

  A **rate finder** spares the search: in one short run the rate rises steadily, and the cost shows where it works.

base:
  iterations: 1000
  record_every: 1

cases:
  too slow (0.01): {learning_rate: 0.01}
  good (1.2): {learning_rate: 1.2}
  oscillating (10): {learning_rate: 10}
  unstable (100): {learning_rate: 100}
  overflowing (10, linear): {learning_rate: 10, activation: linear}
  rate finder: {learning_rate: 0.001, schedule: 10^(4.5*progress), init: xavier, iterations: 300}

figures:
  - name: cost
    kind: curves
    where: {case: [too slow (0.01), good (1.2), oscillating (10), unstable (100)]}
    caption: Every step is recorded, so the zigzag shows as a thick band. At a rate of 100 the cost goes off the scale at once.
  - name: zigzag
    kind: curves
    where: {case: [good (1.2), oscillating (10)]}
    xlim: [200, 240]
    ylim: [0.29, 0.37]
    caption: Forty steps, close up. At a rate of 10, every other step raises the cost.
  - name: weights
    kind: curves
    where: {case: [oscillating (10), "overflowing (10, linear)"]}
    y: weight_norm
    xlim: [0, 30]
    ylim: [0.01, 1e12]
    log_y: true
    caption: The same rate, with tanh and without. The linear network's weights grow by a steady factor with each step, until they overflow.
  - name: rate_finder
    kind: curves
    where: {case: rate finder}
    x: learning_rate
    caption: In 300 steps the rate rises from 0.001 to 30. Choose one at which the cost is still falling, well short of the jump.
  - name: boundaries
    kind: boundaries
    where: {case: [too slow (0.01), good (1.2), oscillating (10), unstable (100), "overflowing (10, linear)"]}
    caption: Where each run ends.

expect:
  - claim: At 0.01 the cost has hardly moved after 1,000 steps
    where: {case: too slow (0.01)}
    metric: cost
    min: 0.66
  - claim: At 1.2 it falls below 0.3
    where: {case: good (1.2)}
    metric: cost
    max: 0.3
  - claim: At 10 it zigzags, but still learns
    where: {case: oscillating (10)}
    metric: train_acc
    min: 0.8
  - claim: At 100 it ends higher than it began, yet stays finite
    where: {case: unstable (100)}
    metric: status
    equals: unstable
  - claim: Without tanh to bound it, a rate of 10 overflows within 400 steps
    where: {case: "overflowing (10, linear)"}
    metric: diverged_at
    max: 400
