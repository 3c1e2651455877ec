# yaml-language-server: $schema=sweep.schema.json
title: L1 against L2
section: Generalisation
order: 440
notes: |
  A linear regression on twenty inputs, of which only the first three matter, and just thirty rows.
  Unchecked, it gives weight to all twenty.

  **L2** pulls on a weight in proportion to its size. The pull fades near zero, so it shrinks the
  weights and removes none. **L1** pulls on all equally hard, so the small ones go to zero, and
  mostly the inputs that matter are left. Under descent such a weight jitters around zero and never
  rests on it, which is why the learning rate is brought down to nothing here.

base:
  formula: 2*x1 - x2 + 0.5*x3 + 0*x20
  domain: [-1, 1]
  samples: 30
  test_samples: 300
  noise: 0.3
  hidden: 0
  init: zeros
  optimizer: gd
  schedule: linear
  iterations: 2000

cases:
  no penalty: {}
  L2: {l2: 1}
  L1: {l1: 1.5}

sweep:
  data_seed: {from: 1, to: 25}

figures:
  - name: weights
    kind: weights
    where: {data_seed: 1}
    caption: L2 shrinks the weights and keeps them all. L1 removes most of those that should be zero.
  - name: error
    kind: summary
    marks: {y: 0.3, text: noise}
    caption: Both penalties help, and L1 helps more.

expect:
  - claim: L2 lowers the test error
    where: {case: L2}
    metric: test_rmse
    over: mean
    below: {case: no penalty}
  - claim: L1 lowers it further
    where: {case: L1}
    metric: test_rmse
    over: mean
    below: {case: L2}
