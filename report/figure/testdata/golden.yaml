base: {dataset: testdata/points.csv, label: kind, standardize: false, test_fraction: 0, hidden: 3, init_scale: 1, iterations: 30}
sweep: {learning_rate: [0.1, 0.5], l2: [0, 2], seed: [1, 2, 3]}
figures:
  - {kind: confusion, dpi: 20}
  - {kind: heatmap, dpi: 20, value: cost}
  - {kind: summary, dpi: 20, x: learning_rate, y: [train_acc, weight_norm]}
  - {kind: flow, dpi: 20, where: &one {learning_rate: 0.5, l2: 2}, at: [0, 30]}
  - {kind: weights, dpi: 20, where: *one}
  - {kind: units, dpi: 20, where: *one}
  - {kind: landscape, dpi: 20, where: *one}
  - {kind: landscape, dpi: 20, where: *one, name: slice, x: "W2[3,1]", y: "b1[2]"}
  - {kind: layers, dpi: 20, where: {l2: 2}, at: [0, 30]}
  - {kind: embedding, dpi: 20, where: *one}
  - {kind: examples, dpi: 20, where: *one, shape: [1, 2]}
  - {kind: roc, dpi: 20, where: *one}
  - {kind: roc, dpi: 20, where: *one, name: precision, curve: precision_recall}
  - {kind: weights, dpi: 20, where: *one, name: templates, shape: [1, 2]}
  - {kind: scatter, dpi: 20, x: seed, y: cost, color: weight_norm}
  - {kind: parallel, dpi: 20, color: cost}
