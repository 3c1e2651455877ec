# yaml-language-server: $schema=sweep.schema.json
title: Universal approximation, unit by unit
section: From a line to a network
order: 180
notes: |
  On one input, a tanh unit is a smooth step. Its weight and bias say how steep it is and where, and
  its outgoing weight how high. The network **adds the steps up**. This curve rises, falls, rises and
  falls, so it takes four. A ReLU unit is a hinge, and a sum of hinges is a chain of straight pieces.

  With enough units, such a sum can come as close as you like to any continuous curve on an interval.
  That is all the theorem says. It does not say that descent finds the sum. Four hinges can explain 99% of
  the variance, but descent gets there from only 12 of the seeds 0 to 99. Nor does it say anything **beyond the data**.

base:
  formula: sin(2*pi*x) + 2*x
  domain: [0, 1.5]
  samples: 100
  noise: 0
  learning_rate: 0.02
  iterations: 3000

sweep:
  activation: [tanh, relu]
  hidden: [1, 2, 4, 16]
  seed: [0, 1, 2, 3, 4, 5, 6, 7, 30]

figures:
  - name: units
    kind: units
    where: {activation: tanh, hidden: 4}
    points: none
    caption: Four steps, and the curve that they add up to.
  - name: widths
    kind: fit
    where: {seed: 30}
    points: none
    caption: More units, more bends. This is one of the few seeds from which four ReLUs are enough.
  - name: error
    kind: summary
    y: test_rmse
    caption: The error falls with the width. The dots show how much depends on the first weights.
  - name: beyond
    kind: fit
    where: {hidden: 16}
    xlim: [-1, 2.5]
    caption: Outside the data, steps level off and hinges run straight on. Neither network has learnt that the curve is a wave.

expect:
  - claim: One or two units of either kind miss the curve
    where: {hidden: [1, 2]}
    metric: test_rmse
    min: 0.12
  - claim: Four steps are usually enough
    where: {activation: tanh, hidden: 4}
    metric: test_r2
    over: median
    min: 0.98
  - claim: Descent usually gets less far with four hinges
    where: {activation: relu, hidden: 4}
    metric: test_r2
    over: median
    below: {activation: tanh, hidden: 4}
  - claim: Sixteen of either kind usually explain over 98% of the variance
    where: {hidden: 16}
    metric: test_r2
    over: median
    min: 0.98
