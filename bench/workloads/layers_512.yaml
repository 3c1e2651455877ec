{
  "diagnoses": false,
  "base": {"samples": 2000, "hidden": [512, 512], "init": "he", "activation": "relu", "learning_rate": 0.01, "iterations": 20, "record_every": 100},
  "sweep": {"seed": [0]}
}
