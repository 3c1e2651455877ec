# yaml-language-server: $schema=sweep.schema.json
title: The computational graph
section: Backpropagation
order: 210
notes: |
  Any formula breaks into single operations. The **forward pass** goes from left to right, and each
  node computes its value from its inputs. The **backward pass** goes from right to left, and each
  node multiplies the gradient that it receives by its own local derivative. That is the chain rule,
  and it is all there is to backpropagation.

  At x = 1, 2, 0.5 the weighted sum u4 happens to be 0, so the output is sigmoid(0.5) = 0.6225.

  A variable that is used twice influences the result along two paths, and its gradient is their sum.

figures:
  - name: forward
    kind: graph
    expression: &neuron sigmoid((x1*w1 + x2*w2 + b)*w3 + x3)
    values: &inputs {x1: 1, x2: 2, x3: 0.5, w1: 0.5, w2: -0.3, w3: 2, b: 0.1}
    show: values
    caption: The forward pass, in seven steps.
  - name: backward
    kind: graph
    expression: *neuron
    values: *inputs
    caption: A sum passes its gradient on unchanged. A product multiplies it by the other factor.
  - name: used_twice
    kind: graph
    expression: x^2 + 3*x*y
    values: {x: 2, y: -1}
    caption: The gradient of x is 2x + 3y = 1, which is 4 from the square and −3 from the product.
