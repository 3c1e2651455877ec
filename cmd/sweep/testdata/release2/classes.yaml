title: Stored classes
base: {dataset: experiments/data/students.csv, label: needs_help, optimizer: adam, learning_rate: 0.05, iterations: 20, record_every: 10, batch_norm: true, activation: relu, folds: 2}
sweep: {hidden: [2, 3]}
select: val_acc
figures: []
