# yaml-language-server: $schema=sweep.schema.json
title: Hand-made features
section: From a line to a network
order: 120
notes: |
  Logistic regression draws a straight line in the space of its inputs. Give it other inputs, and
  the line is no longer straight in the plane.

  The product x1·x2 is positive in exactly the quadrants that xor asks for. The squares x1² and x2²
  add up to the squared radius, which is all that tells the circles apart. Each trick solves its
  own problem and fails on the other. A hidden layer finds such features by itself.

base:
  hidden: 0
  iterations: 2000

sweep:
  dataset: [xor, circles]
  features:
    - [x1, x2]
    - [x1, x2, x1*x2]
    - [x1, x2, x1^2, x2^2]

figures:
  - name: boundaries
    kind: boundaries
    rows: dataset
    columns: features
    caption: No hidden layer in any panel. Only the inputs differ.
  - name: accuracy
    kind: summary
    x: features
    y: test_acc
    caption: The right feature takes a problem from chance to solved.

expect:
  - claim: A straight line solves neither problem
    where: {features: [[x1, x2]]}
    metric: test_acc
    max: 0.7
  - claim: The product solves xor
    where: {dataset: xor, features: [[x1, x2, x1*x2]]}
    metric: test_acc
    min: 0.95
  - claim: The squares solve the circles
    where: {dataset: circles, features: [[x1, x2, x1^2, x2^2]]}
    metric: test_acc
    min: 0.97
