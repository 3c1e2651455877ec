# yaml-language-server: $schema=sweep.schema.json
title: Learning by heart, and double descent
section: Generalisation
order: 460
notes: |
  Replace the labels by coin tosses, and a large network usually still gets every training point right.
  It only takes longer. So **a perfect training score proves nothing**.

  Yet the largest network is not always the worst. In the regression below, with 60 noisy rows, the
  test error falls until the network has the two hinges that the curve needs. It rises as further units fit the
  noise, and peaks where they can just about fit every row. Then it **falls again**, though not as low as the first time.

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
  regression:
    formula: 2*abs(x1 + x2) + 0*x8
    domain: [-1, 1]
    noise: 0.4
    activation: leaky_relu
    init_scale: 0.01
    iterations: 1000
    record_every: 100

sweep:
  hidden: [0, 1, 2, 3, 4, 6, 8, 12, 20, 40, 100]
  data_seed: {from: 1, to: 11}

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
    caption: The test error falls, rises to a peak where the training error is about to reach zero, and falls again.

expect:
  - claim: The network usually learns random labels by heart, to within one point
    where: {case: random labels}
    metric: train_acc
    over: median
    min: 0.98
  - claim: And does no better than a coin on new points
    where: {case: random labels}
    metric: test_acc
    over: mean
    min: 0.4
    max: 0.6
  - claim: Random labels take longer to learn
    where: {case: random labels}
    metric: steps_to_target
    over: median
    above: {case: true labels}
  - claim: The test error first falls, from a line to three units
    where: {case: regression, hidden: 3}
    metric: test_rmse
    over: median
    below: {case: regression, hidden: [0, 1]}
  - claim: With a few more parameters than rows, it is higher than with far fewer or far more
    where: {case: regression, hidden: 8}
    metric: test_rmse
    over: median
    above: {case: regression, hidden: [3, 100]}
  - claim: The widest network fits every row
    where: {case: regression, hidden: 100}
    metric: train_r2
    over: median
    min: 0.99
  - claim: Here it does not beat the network of three units
    where: {case: regression, hidden: 100}
    metric: test_rmse
    over: median
    above: {case: regression, hidden: 3}
