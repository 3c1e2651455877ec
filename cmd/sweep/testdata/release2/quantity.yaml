title: Stored quantity
base: {dataset: experiments/data/students.csv, label: hours, features: [log(sleep), attendance, school], degree: 2, activation: gelu, hidden: 3, learning_rate: 0.1, iterations: 20, record_every: 10}
figures: []
