{
  "diagnoses": false,
  "base": {"dataset": "moons", "samples": 1000, "hidden": [32, 32], "activation": "relu", "init": "he", "optimizer": "adam", "learning_rate": 0.01, "iterations": 2000, "record_every": 100},
  "sweep": {"seed": [0, 1]}
}
