# yaml-language-server: $schema=sweep.schema.json
title: Vanishing and exploding gradients
section: Backpropagation
order: 250
notes: |
  Through ten layers, a signal is multiplied ten times. With **sigmoids**, whose slope is at most 1/4,
  the gradient fades on its way back, and the first layers learn nothing.

  With ReLUs the picture is not the textbook's slope. **Small** weights shrink the activations going
  forward and the errors going back, and **large** weights swell both. A layer's gradient is the product
  of the two, so it is tiny, or huge, in *every* layer. **He initialisation** keeps both steady.

  **Batch norm** rescales each layer's Z, whatever the weights were, and all four networks learn.

base:
  dataset: moons
  samples: 128
  hidden: [16, 16, 16, 16, 16, 16, 16, 16, 16, 16]
  activation: relu
  learning_rate: 0.1
  iterations: 150

cases:
  sigmoid: {activation: sigmoid, init: xavier}
  small weights: {init_scale: 0.1}
  large weights: {init_scale: 1}
  He: {init: he}

sweep:
  batch_norm: [false, true]
  seed: {from: 0, to: 2}

figures:
  - name: layers
    kind: layers
    where: {batch_norm: false}
    at: 0
    caption: The first step. Layer 11 is the output, and the spread is a standard deviation.
  - name: batch_norm
    kind: layers
    at: 0
    show: gradients
    columns: case
    color: batch_norm
    caption: The same first weights, without batch norm and with it. It brings every layer's gradient to about the same size.
  - name: cost
    kind: curves
    where: {seed: 0}
    columns: case
    color: batch_norm
    caption: Without batch norm, only He initialisation gets below the cost of guessing, ln 2.

expect:
  - claim: Where the gradient vanishes, the cost stays at ln 2
    where: {case: [sigmoid, small weights], batch_norm: false}
    metric: cost
    min: 0.69
  - claim: He initialisation usually learns without batch norm
    where: {case: He, batch_norm: false}
    metric: train_acc
    over: median
    min: 0.85
  - claim: With batch norm, every run does
    where: {batch_norm: true}
    metric: train_acc
    min: 0.85
