# yaml-language-server: $schema=sweep.schema.json
title: How hidden layers untangle the data
section: From a line to a network
order: 150
notes: |
  The output unit is only a logistic regression: it draws a straight line. The hidden layers move the
  points until a straight line will do.

  Two tanh units can stretch and bend the plane but cannot take the inner ring out of the outer one.
  With **three** they can lift it into a third dimension. A second layer of two units then lays the result
  flat, where we can watch it.

base:
  dataset: circles
  noise: 0.08
  init: xavier
  optimizer: adam
  learning_rate: 0.02
  iterations: 400

cases:
  two units: {hidden: 2}
  three units, then two: {hidden: [3, 2]}

sweep:
  seed: {from: 0, to: 4}

figures:
  - name: layers
    kind: embedding
    where: &deep {case: "three units, then two"}
    caption: From the input to the last hidden layer. The middle panel is a shadow of three dimensions.
  - name: filmstrip
    kind: embedding
    where: *deep
    at: [0, 30, 60, 400]
    caption: The last hidden layer, as training pulls the classes apart.
  - name: narrow
    kind: embedding
    where: {case: two units}
    caption: With two units, part of the outer ring stays on the wrong side.

expect:
  - claim: Two units cannot separate the rings
    where: {case: two units}
    metric: train_acc
    max: 0.9
  - claim: Three usually do
    where: *deep
    metric: test_acc
    over: median
    min: 0.98
