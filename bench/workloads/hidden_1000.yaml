{
  "diagnoses": false,
  "base": {"hidden": 1000, "iterations": 500, "record_every": 100, "learning_rate": 0.05},
  "sweep": {"seed": [0]}
}
