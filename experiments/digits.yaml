# yaml-language-server: $schema=sweep.schema.json
title: Handwritten digits
section: Real data and search
order: 530
notes: |
  Each row of the table is an image of 8 × 8 pixels, so the 64 weights of a unit can be shown as an image too.

  **Softmax regression** has one such template for each digit. It is not a picture of the digit, but of
  what tells it from the others: ink in the middle counts against a 0. **Hidden units** share the
  work, and few of them look like any digit. On images this small and clean they do little or no better.

  The data is Optical Recognition of Handwritten Digits, by E. Alpaydin and C. Kaynak, from the UCI Machine Learning Repository (CC BY 4.0).

base:
  dataset: data/digits.csv
  label: label
  standardize: false
  optimizer: adam
  learning_rate: 0.003
  schedule: linear
  batch_size: 64
  epochs: 30

cases:
  softmax regression: {hidden: 0, l2: 300}
  24 hidden units: {hidden: 24, l2: 10, learning_rate: 0.01}

figures:
  - name: examples
    kind: examples
    where: &softmax {case: softmax regression}
    caption: Some of the test set.
  - name: templates
    kind: weights
    where: *softmax
    shape: [8, 8]
    caption: Ink on purple counts for the digit, and ink on orange against it.
  - name: units
    kind: weights
    where: &hidden {case: 24 hidden units}
    shape: [8, 8]
    scale: own
    caption: What each hidden unit responds to.
  - name: mistakes
    kind: examples
    where: *hidden
    only: wrong
    caption: Every mistake on the test set, the most confident first.
  - name: confusion
    kind: confusion
    where: *hidden
    size: [7, 6]

expect:
  - claim: Ten templates get 95% of the test set right
    where: *softmax
    metric: test_acc
    min: 0.95
  - claim: The hidden layer does too, and stays under 99%
    where: *hidden
    metric: test_acc
    min: 0.95
    max: 0.99
