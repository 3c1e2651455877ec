{
  "base": {},
  "sweep": {"hidden": [1, 2, 3, 4, 5, 20, 50]}
}
