# yaml-language-server: $schema=sweep.schema.json
title: Underfitting, overfitting, bias and variance
section: Generalisation
order: 410
notes: |
  Twenty noisy points from a sine wave. A straight line cannot follow them: it **underfits**. Twenty
  units follow the noise as well: they **overfit**. Two units have just the bends that the wave needs.

  Draw the twenty points again, and again, and the two failures look different. The lines agree with
  each other and are all wrong, which is **bias**. The wide networks are right on average and each
  wrong in its own way, which is **variance**. The expected squared error is the sum of bias²,
  variance and the noise, which nothing can predict.

base:
  formula: sin(2*pi*x)
  samples: 20
  test_samples: 200
  noise: 0.3
  learning_rate: 0.03
  iterations: 3000

sweep:
  hidden: [0, 1, 2, 3, 5, 10, 20]
  data_seed: {from: 1, to: 20}

figures:
  - name: fit
    kind: fit
    where: {hidden: [0, 2, 20], data_seed: 11}
    caption: Too stiff, about right and too free, on the same twenty points.
  - name: error
    kind: summary
    marks: {y: 0.3, text: noise}
    caption: The training error only falls. The test error falls, and then rises.
  - name: repeats
    kind: fit
    repeats: all
    points: none
    where: {hidden: [0, 2, 20]}
    caption: Twenty training sets. Bias is how far the mean is from the true curve, and variance how far the curves are from their mean.
  - name: bias_variance
    kind: bias_variance
    caption: Units buy less bias with more variance. The sum is least where the bias has just gone.

expect:
  - claim: A line underfits, with a training error far above the noise
    where: {hidden: 0}
    metric: train_rmse
    over: median
    min: 0.42
  - claim: Wide networks fit the noise, with a training error well below it
    where: {hidden: [10, 20]}
    metric: train_rmse
    over: median
    max: 0.22
  - claim: On new points, two units beat both the line and the wide networks
    where: {hidden: 2}
    metric: test_rmse
    over: median
    below: {hidden: [0, 10, 20]}
  - claim: Here twenty units do no better than the line
    where: {hidden: 20}
    metric: test_rmse^2
    over: mean
    above: {hidden: 0}
