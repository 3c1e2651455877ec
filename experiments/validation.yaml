# yaml-language-server: $schema=sweep.schema.json
title: Choosing λ, and stopping early
section: Generalisation
order: 450
notes: |
  The training error cannot choose the strength of a penalty, since it always prefers none. The test
  set must not, or its score would flatter the winner. So **validation** rows are held out, in five folds.

  **Early stopping** uses the same rows to choose a step, and so scores a little too well on them.
  Here it wins the validation, and the penalty wins the test.

base:
  formula: sin(2*pi*x)
  samples: 40
  test_samples: 300
  noise: 0.3
  folds: 5
  hidden: 30
  learning_rate: 0.03
  iterations: 2500
  record_every: 20

cases:
  to the end: {}
  stopped early: {l2: 0, patience: 25}

sweep:
  l2: [0, 0.0001, 0.001, 0.01, 0.1, 1, 10]
  data_seed: [1, 2, 3]

figures:
  - name: penalty
    kind: summary
    where: {case: to the end}
    xlabel: λ of the L2 penalty
    caption: Too small a λ overfits, and too large a one underfits. The validation error shows both.
  - name: fit
    kind: fit
    where: {case: to the end, l2: [0, 0.1, 10], fold: 1, data_seed: 1}
    caption: What no penalty, the chosen one and too much of one do to the curve.
  - name: stopping
    kind: curves
    where: {l2: 0, fold: 1, data_seed: 1}
    y: [train_rmse, val_rmse]
    columns: case
    ylim: [0.15, 0.5]
    caption: >
      The network learns the wave first and the noise later, so the validation error turns upwards. On the right,
      `patience` stops the same run after 25 records with no lower error, and goes back to the best weights.

expect:
  - claim: The training error prefers no penalty
    where: {case: to the end, l2: 0}
    metric: train_rmse
    over: mean
    below: {case: to the end, l2: [0.0001, 0.001, 0.01, 0.1, 1, 10]}
  - claim: The validation error prefers λ = 0.1 to no penalty, and to a heavy one
    where: {l2: 0.1}
    metric: val_rmse
    over: mean
    below: {case: to the end, l2: [0, 10]}
  - claim: The test set, which had no say, likes it best of all
    where: {l2: 0.1}
    metric: test_rmse
    over: mean
    below: {case: to the end, l2: [0, 0.0001, 0.001, 0.01, 1, 10]}
  - claim: Stopping early lowers the test error too, with no penalty
    where: {case: stopped early}
    metric: test_rmse
    over: mean
    below: {case: to the end, l2: 0}
  - claim: Though not as far as its validation error promises
    where: {case: stopped early}
    metric: test_rmse - val_rmse
    over: mean
    above: {l2: 0.1}
  - claim: Nor as far as the penalty does
    where: {case: stopped early}
    metric: test_rmse
    over: mean
    above: {l2: 0.1}
