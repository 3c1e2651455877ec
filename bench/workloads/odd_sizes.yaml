{
  "diagnoses": false,
  "base": {"samples": 333, "iterations": 6000},
  "sweep": {"hidden": [7, 13, 37]}
}
