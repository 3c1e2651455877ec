title: Another stored experiment
base: {iterations: 10}
figures: []
expect: [{metric: cost, max: 1}]
