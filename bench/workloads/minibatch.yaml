{
  "diagnoses": false,
  "base": {"dataset": "spiral", "samples": 576, "hidden": [16, 16], "init": "xavier", "optimizer": "adam", "learning_rate": 0.003, "batch_size": 32, "iterations": 18000, "record_every": 1800},
  "sweep": {"seed": [0, 1, 2, 3]}
}
