# yaml-language-server: $schema=sweep.schema.json
title: Optimizers in a ravine
section: Optimization
order: 330
notes: |
  The cost $(20x^2 + y^2)/2$ is twenty times as curved across the ravine as along it. At a rate that makes headway
  along the floor, **plain descent** zigzags from wall to wall. **Momentum** steps along a running average of the gradient,
  in which the zigzags cancel. That also allows a rate at which plain descent blows up.
  **RMSProp** and **Adam** divide each gradient by its own size, so they set off diagonally, whatever the curvature.

  That division also distorts an L2 penalty, which passes through it: a parameter with large gradients
  is hardly held back. **AdamW** shrinks the parameters apart from the gradient, and so all alike.

base:
  objective: (20*x^2 + y^2)/2
  start: {x: 1.5, y: 4}
  iterations: 40
  record_every: 1

cases:
  plain descent: {learning_rate: 0.095}
  momentum: {optimizer: momentum, learning_rate: 0.095, beta1: 0.5}
  RMSProp: {optimizer: rmsprop, learning_rate: 0.15, beta2: 0.9}
  Adam: {optimizer: adam, learning_rate: 0.3, beta1: 0.5}
  plain, α = 0.105: {learning_rate: 0.105}
  momentum, α = 0.2: {optimizer: momentum, learning_rate: 0.2, beta1: 0.5}
  Adam with L2:
    objective: (20*(x - 2)^2 + (y - 2)^2)/2 + (x^2 + y^2)/2
    <<: &shifted {start: {x: 0, y: 0}, learning_rate: 0.02, iterations: 500}
    optimizer: adam
  AdamW:
    objective: (20*(x - 2)^2 + (y - 2)^2)/2
    <<: *shifted
    optimizer: adamw
    weight_decay: 0.5

figures:
  - name: paths
    kind: landscape
    where: &four {case: [plain descent, momentum, RMSProp, Adam]}
    columns: case
    xlim: [-2, 2]
    ylim: [-0.5, 4.5]
    caption: Forty steps. At the same rate, 0.095, plain descent zigzags and momentum does not. Momentum and Adam average with β = 0.5.
  - name: race
    kind: animation
    where: *four
    frames: 16
    xlim: [-2.7, 2.7]
    ylim: [-0.5, 4.5]
    caption: The same four, step by step.
  - name: cost
    kind: curves
    where: *four
    log_y: true
    caption: Momentum is rid of the steep direction in a few steps. Along the floor it is little faster than plain descent at the same rate.
  - name: limit
    kind: landscape
    where: {case: [plain descent, "plain, α = 0.105", "momentum, α = 0.2"]}
    rename: {plain descent: "plain, α = 0.095"}
    columns: case
    xlim: [-3, 3]
    ylim: [-0.5, 4.5]
    caption: Plain descent is stable while α is under 2 divided by the greatest curvature, here 0.1. Momentum converges at twice that.
  - name: decay
    kind: landscape
    where: {case: [Adam with L2, AdamW]}
    xlim: [-0.3, 3]
    ylim: [-0.3, 2.6]
    caption: The ravine's minimum is moved to (2, 2). The penalty mostly holds back y, whose gradient is small. AdamW, here after 500 steps, holds back both alike.

expect:
  - claim: At the same rate, momentum ends lower than plain descent
    where: {case: momentum}
    metric: cost
    below: {case: plain descent}
  - claim: Past a rate of 0.1, plain descent climbs the walls
    where: {case: "plain, α = 0.105"}
    metric: status
    equals: unstable
  - claim: At twice that rate momentum converges
    where: {case: "momentum, α = 0.2"}
    metric: cost
    max: 1e-6
  - claim: With L2, Adam stops at the penalised minimum, (1.90, 1), where the cost is 61/21
    where: {case: Adam with L2}
    metric: cost
    min: 2.9047
    max: 2.9048
