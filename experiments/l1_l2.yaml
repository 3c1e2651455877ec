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
  formula: 2*x1 - 1.5*x2 + x3 + 0*x20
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
  no penalty: {l1: 0, l2: 0}
  L2: {l1: 0, l2: 1}
  L1: {l1: 1.5, l2: 0}
  L2 path: {l1: 0, data_seed: 1}
  L1 path: {l2: 0, data_seed: 1}

sweep:
  l1: {from: 0.03, to: 30, count: 19, scale: log}
  l2: {from: 0.3, to: 300, count: 19, scale: log}
  data_seed: {from: 1, to: 25}

figures:
  - name: weights
    kind: weights
    where: {case: &three [no penalty, L2, L1], data_seed: 1}
    caption: L2 shrinks the weights and keeps them all. L1 removes most of those that should be zero.
  - name: l2_path
    kind: weights
    where: {case: L2 path}
    x: l2
    caption: As λ grows, L2 shrinks all twenty weights together, and none reaches zero.
  - name: l1_path
    kind: weights
    where: {case: L1 path}
    x: l1
    caption: L1 takes them to zero one after another. The inputs that matter most are the last to go.
  - name: error
    kind: summary
    where: {case: *three}
    x: case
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
