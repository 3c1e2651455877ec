{
  "diagnoses": false,
  "base": {"samples": 100000, "hidden": 16, "iterations": 200, "record_every": 100},
  "sweep": {"seed": [0]}
}
