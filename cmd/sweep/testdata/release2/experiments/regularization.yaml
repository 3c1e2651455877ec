# yaml-language-server: $schema=sweep.schema.json
title: Overfitting, L2 and dropout
section: Generalisation
order: 430
notes: |
  A large network and only 60 noisy samples: it can learn every point by heart, and does. The
  training cost falls towards zero while the **test cost climbs**.

  **L2** adds a price on large weights, which keeps the boundary smooth. **Dropout** silences random
  units in each step, so that no unit can look after a single point. Both give up some training
  accuracy and gain on the test set.

base:
  dataset: moons
  samples: 60
  test_samples: 1000
  noise: 0.3
  data_seed: 2
  hidden: [32, 32]
  activation: relu
  init: he
  learning_rate: 0.1
  iterations: 6000
  record_every: 50

cases:
  plain: {}
  L2: {l2: 0.3}
  dropout: {keep_prob: 0.5}

sweep:
  seed: {from: 0, to: 4}

figures:
  - name: cost
    kind: curves
    y: [train_cost, test_cost]
    columns: case
    caption: The gap between the two costs is the overfitting. Neither includes the L2 penalty.
  - name: boundaries
    kind: boundaries
    caption: The plain network bends its boundary around single points.
  - name: accuracy
    kind: summary
    caption: Less on the training set, more on the test set.

expect:
  - claim: Unchecked, the network learns the training set by heart
    where: {case: plain}
    metric: train_acc
    equals: 1
  - claim: L2 and dropout both lower the test cost, for every seed
    where: {case: [L2, dropout]}
    metric: test_cost
    below: {case: plain}
  - claim: And raise the test accuracy
    where: {case: [L2, dropout]}
    metric: test_acc
    over: median
    above: {case: plain}
