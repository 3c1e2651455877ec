title: One hidden layer, by hand
# Weights of this size make tanh bend, so that a mistake in its slope shows.
base: {hidden: 4, activation: tanh, init_scale: 1}
