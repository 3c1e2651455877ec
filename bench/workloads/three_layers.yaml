{
  "diagnoses": false,
  "base": {"dataset": "moons", "samples": 777, "hidden": [24, 17, 9], "activation": "tanh", "init": "xavier", "optimizer": "adam", "iterations": 2000, "record_every": 100},
  "sweep": {"seed": [0, 1]}
}
