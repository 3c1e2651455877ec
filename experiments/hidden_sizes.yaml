# yaml-language-server: $schema=sweep.schema.json
title: How many hidden units?
section: From a line to a network
order: 140
notes: |
  The flower's petals alternate in colour, so no straight line can separate them, and logistic
  regression (`hidden: 0`) does no better than a coin.

  Each tanh unit adds one line to the plane, and the output layer combines the lines. One or two
  are too few. **Three are enough**, and after that the training cost keeps falling while the test
  accuracy does not rise: the extra units fit noise. With 400 samples that costs little. The
  regularization experiment shows what happens with fewer.

sweep:
  hidden: [0, 1, 2, 3, 4, 5, 20, 50]
  seed: {from: 0, to: 4}

figures:
  - name: boundaries
    kind: boundaries
    caption: Each unit can add a line. Three lines cut the plane into the six wedges that the petals need.
  - name: cost
    kind: curves
    caption: Wider networks reach a lower cost on the training set.
  - name: accuracy
    kind: summary
    caption: Accuracy jumps at three units. Beyond that only the training accuracy creeps up.
  - name: units
    kind: units
    where: {hidden: 3}
    caption: What the three units of the smallest good network compute, and how the output combines them.
  - name: network
    kind: network
    where: {hidden: 4}
    caption: The network of four units, after training.
  - name: learning
    kind: animation
    where: {hidden: 4}
    caption: The boundary starts as one line, because small weights keep tanh nearly linear, and then folds.

expect:
  - claim: Logistic regression is no better than guessing
    where: {hidden: 0}
    metric: train_acc
    max: 0.6
  - claim: One or two units get about two thirds right
    where: {hidden: [1, 2]}
    metric: train_acc
    min: 0.62
    max: 0.75
  - claim: Three or more units usually get about nine in ten right
    where: {hidden: [3, 4, 5, 20, 50]}
    metric: train_acc
    over: median
    min: 0.88
  - claim: Here, on the test set, width beyond three units buys nothing
    where: {hidden: [3, 4, 5, 20, 50]}
    metric: test_acc
    min: 0.88
    max: 0.92
  - claim: Wide networks fit the training set more closely
    where: {hidden: [20, 50]}
    metric: cost
    over: median
    below: {hidden: [3, 4]}
  - claim: So their test cost is further above their training cost
    where: {hidden: [20, 50]}
    metric: test_cost - train_cost
    over: median
    above: {hidden: [3, 4]}
