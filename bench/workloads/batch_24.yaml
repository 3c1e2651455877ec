{
  "diagnoses": false,
  "base": {"dataset": "spiral", "classes": 10, "samples": 600, "hidden": [20, 20], "activation": "relu", "init": "he", "optimizer": "adam", "learning_rate": 0.003, "batch_size": 24, "iterations": 20000, "record_every": 2000},
  "sweep": {"seed": [0, 1]}
}
