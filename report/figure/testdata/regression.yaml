base: {formula: 5*sin(3*x), domain: [-1, 2], samples: 12, noise: 0.5, hidden: 3, init_scale: 1, optimizer: gd, iterations: 30}
sweep: {learning_rate: [0.02, 0.05, 0.1, 0.3], data_seed: [1, 5, 9], seed: [1, 2, 3]}
figures:
  - {kind: fit, dpi: 20, where: &one {learning_rate: 0.3}}
  - {kind: predictions, dpi: 20, where: *one}
  - {kind: units, name: contributions, dpi: 20, where: *one}
  - {kind: bias_variance, dpi: 20}
