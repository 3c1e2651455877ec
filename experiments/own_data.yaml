# yaml-language-server: $schema=sweep.schema.json
title: Your own data
section: Real data and search
order: 510
notes: |
  Any CSV file with a column of classes can be a dataset. sweep holds out a quarter of the rows for
  testing and standardises the features. To try yours, change `dataset` and `features` in this manifest.

  With two columns the boundaries can be drawn, in the file's own units. The petals alone separate
  the three species about as well as all four measurements, and the sepals do not. The test set has
  only 38 flowers, so each run is repeated on five splits.

  The data is R. A. Fisher's Iris, from the UCI Machine Learning Repository (CC BY 4.0), as
  scikit-learn ships it.

base:
  dataset: data/iris.csv
  learning_rate: 0.3
  iterations: 1000
  record_every: 10

cases:
  sepals:
    features: [sepal length (cm), sepal width (cm)]
  petals:
    features: [petal length (cm), petal width (cm)]
  all four: {}

sweep:
  data_seed: {from: 1, to: 5}

figures:
  - name: boundaries
    kind: boundaries
    where: {case: [sepals, petals]}
    caption: Versicolor and virginica overlap in their sepals, and hardly in their petals.
  - name: confusion
    kind: confusion
    caption: Nearly all the mistakes are between versicolor and virginica.
  - name: accuracy
    kind: summary
    caption: Each dot is one split of the rows.

expect:
  - claim: The petals alone get over 90% of the test set right
    where: {case: petals}
    metric: test_acc
    over: median
    min: 0.9
  - claim: The sepals do worse
    where: {case: sepals}
    metric: test_acc
    over: median
    below: {case: [petals, all four]}
