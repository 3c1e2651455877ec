{
  "diagnoses": false,
  "base": {"hidden": [16, 16], "batch_size": 1, "iterations": 200000, "learning_rate": 0.01, "record_every": 20000},
  "sweep": {"seed": [0]}
}
