# yaml-language-server: $schema=sweep.schema.json
title: Learning by heart, and double descent
section: Generalisation
order: 460
notes: |
  Replace the labels by coin tosses, and a large network usually still gets every training point right.
  It only takes longer. So **a perfect training score proves nothing**.

  Yet the largest network is not always the worst. In the regression below, with 60 noisy rows, the
  test error peaks where there are just about enough parameters to fit every row, and then **falls
  again**: with room to spare, descent finds a smoother way through the points. The second descent is
  real, but here it does not get below the first. The line is still the best.

shared: &moons
  dataset: moons
  noise: 0.15
  standardize: true
  hidden: [32, 32]
  activation: relu
  init: he
  target_acc: 1

base:
  samples: 60
  test_samples: 300
  optimizer: adam
  learning_rate: 0.02
  iterations: 2000
  record_every: 20

cases:
  true labels: {<<: *moons}
  random labels: {<<: *moons, label_noise: 1}
  regression: {formula: x1 + x2 - x3 + x4*x5 + 0*x10, domain: [-1, 1], noise: 0.5}

sweep:
  hidden: [0, 1, 2, 3, 4, 5, 6, 8, 12, 20, 40, 100]
  data_seed: {from: 1, to: 7}

figures:
  - name: boundaries
    kind: boundaries
    where: &labels {case: [true labels, random labels]}
    caption: The same network, with something to learn and with nothing.
  - name: accuracy
    kind: curves
    where: *labels
    y: [train_acc, test_acc]
    caption: Both reach 100% on the training set. Only the test set tells them apart.
  - name: double_descent
    kind: summary
    where: {case: regression}
    x: parameters
    marks: {x: 60, text: as many as rows}
    caption: The test error is worst where the training error is about to reach zero.

expect:
  - claim: The network learns random labels by heart
    where: {case: random labels}
    metric: train_acc
    over: median
    equals: 1
  - claim: And does no better than a coin on new points
    where: {case: random labels}
    metric: test_acc
    over: mean
    min: 0.4
    max: 0.6
  - claim: Random labels take longer to learn, on every training set
    where: {case: random labels}
    metric: steps_to_target
    above: {case: true labels}
  - claim: With about as many parameters as rows, the test error is higher than with far fewer or far more
    where: {case: regression, hidden: [4, 5]}
    metric: test_rmse
    over: median
    above: {case: regression, hidden: [0, 1, 20, 40, 100]}
  - claim: The widest network fits every row
    where: {case: regression, hidden: 100}
    metric: train_r2
    min: 0.99
  - claim: But does not beat the line
    where: {case: regression, hidden: 100}
    metric: test_rmse
    over: median
    above: {case: regression, hidden: 0}
