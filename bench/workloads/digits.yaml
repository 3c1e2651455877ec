{
  "diagnoses": false,
  "base": {"dataset": "../../experiments/data/digits.csv", "hidden": 128, "activation": "relu", "init": "he", "learning_rate": 0.1, "iterations": 500, "record_every": 100},
  "sweep": {"seed": [0, 1]}
}
