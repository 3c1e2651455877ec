{
  "diagnoses": false,
  "base": {"hidden": [128, 128], "batch_size": 1, "iterations": 20000, "learning_rate": 0.01, "record_every": 20000},
  "sweep": {"seed": [0]}
}
