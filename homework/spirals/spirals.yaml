# A rubric. In this folder, `sweep mark spirals.yaml submissions` marks the three samples.
# Change the seeds before you use it, and give students only `base`, without data_seed.
title: Three spirals, in 150 parameters
base: {dataset: spiral, noise: 0.3, data_seed: 4817, iterations: 2000}
sweep: {seed: {from: 6301, to: 6305}}
may_change: [hidden, activation, init, optimizer, learning_rate]
expect:
  - {claim: Reaches 95%, metric: test_acc, over: median, min: 0.95, points: 8}
  - {claim: Is small, metric: parameters, max: 150, points: 2}
