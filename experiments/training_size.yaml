# yaml-language-server: $schema=sweep.schema.json
title: Would more data help?
section: Generalisation
order: 420
notes: |
  Plot the error against the size of the training set, and look at the right-hand end.

  Where the two errors have **met above the noise**, the model is too simple, and more data changes
  nothing. Where there is **a gap** between them, more data closes it. The training error *rises* on
  the way, because many points are harder to learn by heart than few.

base:
  formula: sin(2*pi*x)
  test_samples: 300
  noise: 0.3
  learning_rate: 0.03
  iterations: 2000

sweep:
  hidden: [0, 16]
  samples: [5, 10, 20, 40, 80, 160, 320]
  data_seed: {from: 1, to: 5}

figures:
  - name: error
    kind: summary
    x: samples
    columns: hidden
    ylim: [-0.04, 1.2]
    marks: {y: 0.3, text: noise}
    caption: The line has all the data it can use by 20 points. The network's errors close in on the noise from both sides.
  - name: fit
    kind: fit
    where: {hidden: 16, samples: [10, 40, 320], data_seed: 1}
    caption: The same network stops overfitting once the points outnumber its bends.

expect:
  - claim: From 20 points on, more data does nothing for the line
    where: {hidden: 0, samples: [20, 40, 80, 160, 320]}
    metric: test_rmse
    over: median
    min: 0.49
    max: 0.6
  - claim: With 10 points the network's test error is far above its training error
    where: {hidden: 16, samples: 10}
    metric: test_rmse - train_rmse
    over: median
    min: 0.2
  - claim: With 320 it reaches the noise
    where: {hidden: 16, samples: 320}
    metric: test_rmse
    over: median
    max: 0.33
  - claim: And the gap has closed
    where: {hidden: 16, samples: 320}
    metric: test_rmse - train_rmse
    over: median
    min: -0.04
    max: 0.04
