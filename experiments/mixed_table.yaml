# yaml-language-server: $schema=sweep.schema.json
title: A table with words, gaps and a rare class
section: Real data and search
order: 520
notes: |
  These 600 students are **made up**. Like a real table, theirs has a column that only numbers the
  rows, columns of words, and empty cells. sweep leaves out the first, turns each word into a 0 or 1
  input, and fills the gaps, learning all of that from the training rows alone.

  About one student in seven needs help, so always answering "no" is right six times in seven.
  **Accuracy hides that failure; recall and F1 do not.** A lower `threshold` finds more of the students who
  need help, and pays with more false alarms. `class_weight: balanced` does much the same, and hardly changes
  the order in which students are ranked. But it does so by inflating the probabilities, which are then no longer **calibrated**.

base:
  dataset: data/students.csv
  label: needs_help
  stratify: true
  folds: 5
  activation: relu
  init: xavier
  optimizer: adamw
  batch_size: 64
  epochs: 100
  patience: 15

sweep:
  hidden: [0, 16]
  class_weight: [none, balanced]
  threshold: [0.05, 0.15, 0.3, 0.5]

exclude:
  - {hidden: 0, threshold: &lowered [0.05, 0.15, 0.3]}
  - {class_weight: balanced, threshold: *lowered}

select: val_f1

figures:
  - name: trade
    kind: summary
    where: {threshold: 0.5}
    x: class_weight
    columns: hidden
    y: [val_recall, val_precision]
    caption: Balancing the classes raises recall and lowers precision. Each dot is one fold.
  - name: thresholds
    kind: summary
    where: {hidden: 16, class_weight: none}
    x: threshold
    y: [val_recall, val_precision]
    caption: One network, with no weights on the classes. Lowering its threshold makes the same trade.
  - name: roc
    kind: roc
    where: {threshold: 0.5}
    caption: The hidden layer ranks the students better. The weights of the classes hardly matter to the ranking.
  - name: calibration
    kind: roc
    curve: calibration
    where: {hidden: 16, threshold: 0.5}
    caption: On the diagonal, a probability of 30% comes true three times in ten. With balanced classes the network overstates the risk.

expect:
  - claim: A linear model is right four times in five or more
    where: {hidden: 0, class_weight: none}
    metric: val_acc
    over: mean
    min: 0.8
  - claim: Yet it misses most of the students who need help
    where: {hidden: 0, class_weight: none}
    metric: val_recall
    over: mean
    max: 0.4
  - claim: Balanced classes find more of them
    where: {hidden: 16, class_weight: balanced}
    metric: val_recall
    over: mean
    above: &unweighted {hidden: 16, class_weight: none, threshold: 0.5}
  - claim: And raise more false alarms
    where: {hidden: 16, class_weight: balanced}
    metric: val_precision
    over: mean
    below: *unweighted
  - claim: A lower threshold finds more of them too
    where: {threshold: *lowered}
    metric: val_recall
    over: mean
    above: *unweighted
  - claim: A hidden layer ranks the students better, whatever the weights
    where: {hidden: 16}
    metric: val_auc
    over: mean
    above: {hidden: 0}
