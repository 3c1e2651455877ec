{
  "base": {"samples": 100000, "hidden": 16, "iterations": 200},
  "sweep": {"seed": [0]}
}
