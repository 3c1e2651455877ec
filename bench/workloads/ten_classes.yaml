{
  "diagnoses": false,
  "base": {"dataset": "blobs", "classes": 10, "samples": 1001, "hidden": 30, "learning_rate": 0.1, "iterations": 3000, "record_every": 100},
  "sweep": {"activation": ["tanh", "gelu", "linear"]}
}
