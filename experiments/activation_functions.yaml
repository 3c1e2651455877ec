# yaml-language-server: $schema=sweep.schema.json
title: Activation functions and their slopes
section: From a line to a network
order: 160
notes: |
  Backpropagation multiplies by g′(z) once in every layer, so the slope decides what gets through.

  Sigmoid and tanh go flat at both ends, and sigmoid's slope is never above ¼. ReLU passes the
  gradient whole or not at all; the leaky form keeps 1% of it. GELU is z·Φ(z), a smooth ReLU. Its
  tanh approximation is within 0.001 of it, and the table shows the difference.

figures:
  - name: classic
    kind: activations
    functions: [sigmoid, tanh, relu]
    xlim: [-3, 3]
    caption: The three classic functions.
  - name: leak
    kind: activations
    functions: [relu, leaky_relu]
    xlim: [-5, 1]
    ylim: [-0.06, 0.06]
    caption: Close up. Left of zero ReLU is flat, so a unit that is off cannot learn. The leaky form keeps a slope of 0.01.
  - name: gelu
    kind: activations
    functions: [relu, gelu, gelu_tanh]
    xlim: [-3, 3]
    caption: GELU dips below zero, and its slope has no jump.
