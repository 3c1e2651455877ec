# yaml-language-server: $schema=sweep.schema.json
title: Why the weights must start random
section: Backpropagation
order: 230
notes: |
  Hidden units that start equal compute the same thing, get the same gradient, and so **stay equal
  for ever**. With constant weights the four units act as one. With zeros it is worse: no gradient
  reaches any weight, and since the classes are balanced the cost stays at ln 2.

  Random weights break the symmetry, but their size matters too. At a scale of 100 nearly every
  tanh starts on its flat part, where the gradient is almost zero. The default of 0.01 is safe but
  not the fastest: for one hidden layer, a scale of 1 often gets there sooner.

base:
  iterations: 2000
  record_every: 1

cases:
  zeros: {init: zeros}
  constant 0.5: {init: constant, init_scale: 0.5}
  random 0.01: {init_scale: 0.01}
  random 1: {init_scale: 1}
  random 100: {init_scale: 100}

sweep:
  seed: {from: 0, to: 4}

figures:
  - name: cost
    kind: curves
    where: {case: [zeros, constant 0.5, random 0.01]}
    ylim: [0.2, 0.8]
    caption: From zeros the cost never moves. Equal weights get as far as one unit would. Only random ones learn the flower.
  - name: scale
    kind: curves
    where: {case: [random 0.01, random 1, random 100]}
    columns: case
    log_x: true
    caption: Small weights wait on a plateau before they learn. Huge ones start confidently wrong, and recover slowly.
  - name: boundaries
    kind: boundaries
    caption: Equal units can draw only one line.
  - name: weights
    kind: weights
    where: {case: [zeros, constant 0.5, random 0.01]}
    caption: Constant weights do change, but every row changes in the same way.
  - name: units
    kind: units
    where: {case: [constant 0.5, random 0.01]}
    caption: Four copies of one unit, against four different ones.
  - name: speed
    kind: summary
    y: steps_to_target
    caption: Steps until 85% of the training set is right.
  - name: agreement
    kind: boundaries
    repeats: agreement
    where: {case: [random 0.01, random 1, random 100]}
    caption: From small weights the seeds find much the same boundary. From huge ones each keeps its own.

expect:
  - claim: From zeros the network never leaves ln 2
    where: {case: zeros}
    metric: cost
    min: 0.693147
    max: 0.693148
  - claim: Units that start equal stay equal, to the last bit
    where: {case: [zeros, constant 0.5]}
    metric: distinct_units
    equals: 1
  - claim: So four constant units do no better than one
    where: {case: constant 0.5}
    metric: train_acc
    max: 0.75
  - claim: Small random weights usually learn the flower
    where: {case: random 0.01}
    metric: train_acc
    over: median
    min: 0.88
  - claim: Huge weights usually start almost wholly saturated
    where: {case: random 100}
    metric: saturated_init
    over: median
    min: 0.9
  - claim: And most seeds then never reach 85%
    where: {case: random 100}
    metric: steps_to_target
    over: median
    equals: never
  - claim: Here a scale of 1 is faster than 0.01
    where: {case: random 1}
    metric: steps_to_target
    over: median
    below: {case: random 0.01}
