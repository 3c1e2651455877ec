# yaml-language-server: $schema=sweep.schema.json
title: Optimizers in a ravine
section: Optimization
order: 330
notes: |
  The cost $(20x^2 + y^2)/2$ is twenty times as curved across the ravine as along it. **Plain descent**
  drops to the floor and then crawls. **Momentum** swings from wall to wall, and in the course's form,
  a running average, it gains little at the same rate. What it allows is a rate at which plain descent blows up.
  **RMSProp** and **Adam** divide each gradient by its own size, so they set off diagonally, whatever the curvature.

  That division also distorts an L2 penalty, which passes through it: a parameter with large gradients
  is hardly held back. **AdamW** shrinks the parameters apart from the gradient, and so all alike.

base:
  objective: (20*x^2 + y^2)/2
  start: {x: 3, y: 2.5}
  iterations: 150
  record_every: 1

cases:
  plain descent: {learning_rate: 0.02}
  momentum: {optimizer: momentum, learning_rate: 0.02}
  RMSProp: {optimizer: rmsprop, learning_rate: 0.05, beta2: 0.9}
  Adam: {optimizer: adam, learning_rate: 0.1}
  plain, α = 0.095: {learning_rate: 0.095}
  plain, α = 0.105: {learning_rate: 0.105}
  momentum, α = 0.105: {optimizer: momentum, learning_rate: 0.105}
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
    caption: 150 steps, at rates of 0.02, 0.02, 0.05 and 0.1.
  - name: cost
    kind: curves
    where: *four
    log_y: true
    ylim: [1e-8, 1e3]
    caption: Only plain descent lowers the cost at every step. RMSProp lands on the minimum, and as its divisor shrinks is thrown out again.
  - name: limit
    kind: landscape
    where: {case: ["plain, α = 0.095", "plain, α = 0.105", "momentum, α = 0.105"]}
    columns: case
    caption: Plain descent is stable while α is under 2 divided by the greatest curvature, here 0.1.
  - name: decay
    kind: landscape
    where: {case: [Adam with L2, AdamW]}
    xlim: [-0.3, 3]
    ylim: [-0.3, 2.6]
    caption: The ravine's minimum is moved to (2, 2). The penalty mostly holds back y, whose gradient is small. AdamW, here after 500 steps, holds back both alike.

expect:
  - {claim: Plain descent ends at 7.29e-3, where: {case: plain descent}, metric: cost, min: 7.285e-3, max: 7.295e-3}
  - {claim: Momentum ends at 2.24e-3, where: {case: momentum}, metric: cost, min: 2.235e-3, max: 2.245e-3}
  - {claim: RMSProp ends at 1.20e-5, where: {case: RMSProp}, metric: cost, min: 1.195e-5, max: 1.205e-5}
  - {claim: Adam ends at 2.10e-6, where: {case: Adam}, metric: cost, min: 2.095e-6, max: 2.105e-6}
  - claim: Past a rate of 0.1, plain descent climbs the walls
    where: {case: "plain, α = 0.105"}
    metric: status
    equals: unstable
  - claim: At that rate momentum converges
    where: {case: "momentum, α = 0.105"}
    metric: cost
    max: 1e-4
  - claim: With L2, Adam stops at the penalised minimum, (1.90, 1), where the cost is 61/21
    where: {case: Adam with L2}
    metric: cost
    min: 2.9047
    max: 2.9048
