# yaml-language-server: $schema=sweep.schema.json
title: Descending the cost of a line
section: From a line to a network
order: 110
notes: |
  A line $\hat{y} = wx + b$ has two parameters, so its whole cost fits on a map. The squared error is
  a bowl, and each step of gradient descent leaves its contour at a right angle.

  Here $x$ runs from 0 to 3, so a larger $w$ can be traded for a smaller $b$, and the bowl is a
  narrow valley. Its steep walls limit the **learning rate**, and its flat floor then takes many steps.
  **Standardising** the input makes the contours circles, and every step points at the minimum.

  A **mini-batch** gives a noisy gradient, but many more steps for each pass over the data. At a
  constant rate the noise never dies down: the path wanders around the minimum.

base:
  formula: 2*x - 2
  domain: [0, 3]
  noise: 0.5
  samples: 64
  standardize: false
  hidden: 0
  init: zeros
  optimizer: gd
  learning_rate: 0.1
  iterations: 40

cases:
  α = 0.1: {}
  α = 0.5: {learning_rate: 0.5}
  α = 0.65: {learning_rate: 0.65}
  standardised, α = 0.5: {standardize: true, learning_rate: 0.5, iterations: 10}
  full batch: {epochs: 20}
  batches of 8: {epochs: 20, batch_size: 8}
  one at a time: {epochs: 20, batch_size: 1}

figures:
  - name: rates
    kind: landscape
    where: {case: [α = 0.1, α = 0.5, α = 0.65]}
    columns: case
    xlabel: $w$
    ylabel: $b$
    caption: Forty steps at each rate. The first crawls along the valley, the second zigzags down it, and the third climbs out.
  - name: scaling
    kind: landscape
    where: {case: [α = 0.5, "standardised, α = 0.5"]}
    xlabel: $w$
    ylabel: $b$
    caption: The same data and rate. On the right, the parameters and the cost are in standardised units.
  - name: batches
    kind: landscape
    where: &batches {case: [full batch, batches of 8, one at a time]}
    columns: case
    xlabel: $w$
    ylabel: $b$
    caption: Twenty passes over 64 examples are 20, 160 or 1,280 steps.
  - name: cost
    kind: curves
    where: *batches
    x: epoch
    log_y: true
    caption: Single examples get near the minimum soonest, and then cannot settle.

expect:
  - claim: Here a rate of 0.5 gets further than 0.1 in the same steps
    where: {case: α = 0.5}
    metric: cost
    below: {case: α = 0.1}
  - claim: Here the cost rises at 0.65
    where: {case: α = 0.65}
    metric: status
    equals: unstable
  - claim: Standardised, ten steps fit the line better than forty did at either rate
    where: {case: "standardised, α = 0.5"}
    metric: train_rmse
    below: {case: [α = 0.1, α = 0.5]}
  - claim: After twenty epochs, batches of 8 are ahead of the full batch
    where: {case: batches of 8}
    metric: cost
    below: {case: full batch}
  - claim: Here they are ahead of single examples too
    where: {case: batches of 8}
    metric: cost
    below: {case: one at a time}
