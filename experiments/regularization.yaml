# yaml-language-server: $schema=sweep.schema.json
title: Overfitting, L2 and dropout
section: Generalisation
order: 430
notes: |
  A large network and only 60 noisy samples: it can learn every point by heart, and does. The
  training cost falls towards zero while the **test cost climbs**.

  **L2** adds a price on large weights, which keeps the boundary smooth. **Dropout** silences random
  units in each step, so that no unit can look after a single point. Both give up some training
  accuracy and gain on the test set. Sixty points vary a lot, so each network is trained on fifteen sets.

  Dropout is often likened to an **ensemble**, which averages the probabilities of several networks. The third figure compares them.

base:
  dataset: moons
  samples: 60
  test_samples: 1000
  noise: 0.3
  hidden: [32, 32]
  activation: relu
  init: he
  optimizer: adam
  learning_rate: 0.01
  iterations: 800
  record_every: 20

cases:
  plain: {seed: 2}
  L2: {seed: 2, l2: 0.3}
  dropout: {seed: 2, keep_prob: 0.5}
  ensemble: {data_seed: 11}

sweep:
  seed: {from: 0, to: 7}
  data_seed: {from: 1, to: 15}

figures:
  - name: cost
    kind: curves
    where: &three {case: [plain, L2, dropout]}
    y: [train_cost, test_cost]
    columns: case
    caption: The gap between the two costs is the overfitting. Neither includes the L2 penalty.
  - name: boundaries
    kind: boundaries
    where: *three
    caption: The plain network bends its boundary around single points.
  - name: ensemble
    kind: boundaries
    where: {case: [plain, ensemble, dropout], data_seed: 11}
    repeats: mean
    caption: Eight plain networks, averaged, are unsure only where they disagree. Here each has learnt every point, so their mean has too, and dropout has not.
  - name: accuracy
    kind: summary
    where: *three
    caption: Less on the training set, more on the test set.

expect:
  - claim: Unchecked, the network usually learns the training set by heart
    where: {case: plain}
    metric: train_acc
    over: median
    equals: 1
  - claim: On average, L2 and dropout both lower the test cost
    where: {case: [L2, dropout]}
    metric: test_cost
    over: mean
    below: {case: plain}
  - claim: And raise the test accuracy
    where: {case: [L2, dropout]}
    metric: test_acc
    over: mean
    above: {case: plain}
