{
  "diagnoses": false,
  "base": {"hidden": 0, "iterations": 100000},
  "sweep": {"seed": [0]}
}
