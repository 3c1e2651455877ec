{
  "diagnoses": false,
  "base": {"hidden": 16, "learning_rate": 0.5},
  "sweep": {"activation": ["sigmoid", "relu", "leaky_relu", "gelu", "gelu_tanh"]}
}
