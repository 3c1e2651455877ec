# yaml-language-server: $schema=sweep.schema.json
title: A random search
section: Real data and search
order: 540
notes: |
  A grid of 64 runs over three settings tries only four values of each. Sixty random draws try about sixty,
  which pays when **some settings matter far more than others**, and we do not know which. The rate and λ are drawn
  evenly in their logarithm, since it is their order of magnitude that counts.

  The winner is chosen on a **validation set**. It was picked for doing well on those rows, so only the test
  set, which decided nothing, says how good it is.

base:
  dataset: spiral
  noise: 0.4
  val_fraction: 0.3
  activation: relu
  init: he
  optimizer: adam
  iterations: 300

sweep:
  learning_rate: {from: 1e-4, to: 1, count: 1000, scale: log}
  l2: {from: 1e-3, to: 10, count: 1000, scale: log}
  hidden: {from: 8, to: 40}

sample: {count: 60}
select: val_cost

figures:
  - name: settings
    kind: scatter
    caption: The same sixty runs against each setting. The width matters least.
  - name: plane
    kind: scatter
    x: learning_rate
    y: l2
    caption: A good run needs both a large rate and a small penalty. A second search would zoom in on that corner.
  - name: parallel
    kind: parallel
    caption: Each line is one run.
  - name: validation
    kind: scatter
    x: val_cost
    y: test_cost
    caption: The validation set ranks the runs much as the test set would.

expect:
  - claim: In every run, the validation accuracy is within 15 points of the test accuracy
    metric: val_acc - test_acc
    min: -0.15
    max: 0.15
