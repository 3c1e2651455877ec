# yaml-language-server: $schema=sweep.schema.json
title: Checking backpropagation
section: Backpropagation
order: 220
notes: |
  A derivative can be measured without calculus: nudge one parameter by ±ε and watch the cost. The
  check does that for every parameter, and compares the result with backpropagation:

  relative error = ‖numeric − analytic‖ / (‖numeric‖ + ‖analytic‖)

  Below 10⁻⁷ the code is right, near 10⁻⁵ it needs a second look, and above 10⁻³ it has a bug.

  The error of each parameter says *where* the bug is. Forgetting g′(Z) spoils the first layer and
  leaves the second right. Forgetting 1/m spoils both alike.

  The check starts from weights of size 1. Near zero tanh has a slope of 1, and a missing slope would hide.

base:
  gradient_check: true
  iterations: 0

cases:
  correct: {}
  without g′: {backprop_bug: no_slope}
  without 1/m: {backprop_bug: no_mean}

sweep:
  activation: [tanh, sigmoid, relu]

figures:
  - name: errors
    kind: summary
    x: case
    y: grad_error
    color: activation
    caption: Both bugs stand many powers of ten above correct code.
  - name: by_parameter
    kind: summary
    x: case
    y: [grad_error_W1, grad_error_b1, grad_error_W2, grad_error_b2]
    where: {activation: tanh}
    caption: Without g′ only W1 and b1 are wrong, which points to the hidden layer.

expect:
  - claim: Correct backpropagation passes for every activation
    where: {case: correct}
    metric: grad_error
    max: 1e-7
  - claim: Both bugs are caught
    where: {case: [without g′, without 1/m]}
    metric: grad_error
    min: 1e-3
  - claim: A missing slope leaves the output layer's gradient right
    where: {case: without g′}
    metric: grad_error_W2
    max: 1e-7
  - claim: A missing 1/m makes each gradient ten times too large, for an error of 9/11
    where: {case: without 1/m}
    metric: grad_error
    min: 0.8181
    max: 0.8182
