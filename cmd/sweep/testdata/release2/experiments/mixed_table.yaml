# yaml-language-server: $schema=sweep.schema.json
title: A table with words, gaps and a rare class
section: Real data and search
order: 520
notes: |
  These 600 students are **made up**. Like a real table, theirs has a column that only numbers the
  rows, columns of words, and empty cells. sweep leaves out the first, turns each word into a 0 or 1
  input, and fills the gaps, learning all of that from the training rows alone.

  About one student in seven needs help, so always answering "no" is right six times in seven.
  **Accuracy hides that failure; recall and F1 do not.** `class_weight: balanced` makes the rare
  class count as much as the common one. It finds more of the students who need help, and pays with
  more false alarms: it moves the threshold, and hardly changes the order in which students are ranked.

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

select: val_f1

figures:
  - name: trade
    kind: summary
    x: class_weight
    columns: hidden
    y: [val_recall, val_precision]
    caption: Balancing the classes raises recall and lowers precision. Each dot is one fold.
  - name: roc
    kind: roc
    caption: The hidden layer ranks the students better. The weights of the classes hardly matter to the ranking.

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
    above: {hidden: 16, class_weight: none}
  - claim: And raise more false alarms
    where: {hidden: 16, class_weight: balanced}
    metric: val_precision
    over: mean
    below: {hidden: 16, class_weight: none}
  - claim: A hidden layer ranks the students better, whatever the weights
    where: {hidden: 16}
    metric: val_auc
    over: mean
    above: {hidden: 0}
