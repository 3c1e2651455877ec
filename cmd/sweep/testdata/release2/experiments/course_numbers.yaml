# yaml-language-server: $schema=sweep.schema.json
title: The course's own numbers
section: Backpropagation
order: 260
notes: |
  These runs repeat two assignments of the Deep Learning Specialization, *Planar data classification*
  and *Initialization*, with NumPy's old generator (`rng: mt19937`). Each claim is a number that
  their notebooks print, to the digits printed. A claim tests the end of a run, so there is a case
  for each step that the notebooks report.

  After about 7,000 steps at this learning rate, training is chaotic: a change in the last bit
  grows until it shows in the fourth decimal. Copies of the notebook disagree at step 9,000, so
  that claim is a range, as are those for 20 and 50 units.

base:
  rng: mt19937

cases:
  planar 0: {iterations: 0}
  planar 1000: {iterations: 1000}
  planar 2000: {iterations: 2000}
  planar 3000: {iterations: 3000}
  planar 4000: {iterations: 4000}
  planar 5000: {iterations: 5000}
  planar 6000: {iterations: 6000}
  planar 7000: {iterations: 7000}
  planar 9000: {iterations: 9000}
  logistic: {hidden: 0, init: zeros}
  1 unit: {hidden: 1, iterations: 5000}
  2 units: {hidden: 2, iterations: 5000}
  3 units: {hidden: 3, iterations: 5000}
  4 units: {hidden: 4, iterations: 5000}
  5 units: {hidden: 5, iterations: 5000}
  20 units: {hidden: 20, iterations: 5000}
  50 units: {hidden: 50, iterations: 5000}
  He 15000: &he
    dataset: circles
    samples: 300
    test_samples: 100
    noise: 0.05
    factor: 0.8
    hidden: [10, 5]
    activation: relu
    init: he
    seed: 3
    learning_rate: 0.01
    iterations: 15000
  He 0: {<<: *he, iterations: 0}
  He 1000: {<<: *he, iterations: 1000}
  He 7000: {<<: *he, iterations: 7000}
  He 14000: {<<: *he, iterations: 14000}

figures:
  - name: planar_cost
    kind: curves
    where: {case: planar 9000}
    caption: The cost of the planar assignment. The small rise near the end is where training turns chaotic.
  - name: boundaries
    kind: boundaries
    where: {case: [logistic, 1 unit, 2 units, 3 units, 4 units, 5 units, 20 units, 50 units]}
    caption: The assignment's comparison of hidden sizes.

expect:
  - {claim: The planar cost at step 0 is 0.693048, where: {case: planar 0}, metric: cost, min: 0.6930475, max: 0.6930485}
  - {claim: The planar cost at step 1000 is 0.288083, where: {case: planar 1000}, metric: cost, min: 0.2880825, max: 0.2880835}
  - {claim: The planar cost at step 2000 is 0.254385, where: {case: planar 2000}, metric: cost, min: 0.2543845, max: 0.2543855}
  - {claim: The planar cost at step 3000 is 0.233864, where: {case: planar 3000}, metric: cost, min: 0.2338635, max: 0.2338645}
  - {claim: The planar cost at step 4000 is 0.226792, where: {case: planar 4000}, metric: cost, min: 0.2267915, max: 0.2267925}
  - {claim: The planar cost at step 5000 is 0.222644, where: {case: planar 5000}, metric: cost, min: 0.2226435, max: 0.2226445}
  - {claim: The planar cost at step 6000 is 0.219731, where: {case: planar 6000}, metric: cost, min: 0.2197305, max: 0.2197315}
  - {claim: The planar cost at step 7000 is 0.217504, where: {case: planar 7000}, metric: cost, min: 0.2175035, max: 0.2175045}
  - {claim: At step 9000 it is within the range of the published copies, where: {case: planar 9000}, metric: cost, min: 0.21828, max: 0.21893}
  - {claim: Logistic regression gets 47%, where: {case: logistic}, metric: train_acc, equals: 0.47}
  - {claim: 1 unit gets 67.5%, where: {case: 1 unit}, metric: train_acc, equals: 0.675}
  - {claim: 2 units get 67.25%, where: {case: 2 units}, metric: train_acc, equals: 0.6725}
  - {claim: 3 units get 90.75%, where: {case: 3 units}, metric: train_acc, equals: 0.9075}
  - {claim: 4 units get 90.5%, where: {case: 4 units}, metric: train_acc, equals: 0.905}
  - {claim: 5 units get 91.25%, where: {case: 5 units}, metric: train_acc, equals: 0.9125}
  - {claim: 20 and 50 units get 90 to 91%, where: {case: [20 units, 50 units]}, metric: train_acc, min: 0.895, max: 0.915}
  - {claim: With He initialisation the cost at step 0 is 0.88305374634, where: {case: He 0}, metric: cost, min: 0.8830537463410, max: 0.8830537463430}
  - {claim: With He initialisation the cost at step 1000 is 0.68798259197, where: {case: He 1000}, metric: cost, min: 0.6879825919718, max: 0.6879825919738}
  - {claim: With He initialisation the cost at step 7000 is 0.31178034648, where: {case: He 7000}, metric: cost, min: 0.3117803464834, max: 0.3117803464854}
  - {claim: With He initialisation the cost at step 14000 is 0.07357895963, where: {case: He 14000}, metric: cost, min: 0.0735789596258, max: 0.0735789596278}
  - {claim: It gets 298 of 300 training examples right, where: {case: He 15000}, metric: train_acc, min: 0.9933, max: 0.9934}
  - {claim: And 96% of the test set, where: {case: He 15000}, metric: test_acc, equals: 0.96}
