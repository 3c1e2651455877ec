package main

func elementwiseRoutines() []routine {
	return []routine{
		rowwise("addRows", value.plus),
		rowwise("subtractRows", value.minus),
		rowwise("multiplyRows", value.times),
		// The maximum only shifts a softmax, whose sum then spreads any NaN over the whole column.
		rowwise("maxRows", value.atLeast),

		elementwise("expOfNegative", []string{"x"}, nil, func(f *formula) { f.store("x", expOfNegative(f.load("x"))) }),
		elementwise("invert", []string{"x"}, nil, func(f *formula) { f.store("x", f.num(1).over(f.load("x"))) }),
		elementwise("scale", []string{"x"}, []string{"factor"}, func(f *formula) {
			f.store("x", f.load("x").times(f.scalar("factor")))
		}),
		elementwise("difference", []string{"dst", "a", "b"}, nil, func(f *formula) {
			f.store("dst", f.load("a").minus(f.load("b")))
		}),
		elementwise("score", []string{"loss", "hit", "p", "y"}, nil, score),
		elementwise("dropout", []string{"a", "slope", "draw"}, []string{"keep", "boost"}, dropout),
		elementwise("addDecay", []string{"grad", "w", "decay"}, nil, func(f *formula) {
			w := flushed(f.load("w"))
			f.store("w", w)
			f.store("grad", fma(f.load("decay"), w, f.load("grad")))
		}),

		elementwise("descend", []string{"next", "w", "grad"}, []string{"rate"}, func(f *formula) {
			descend(f, f.load("grad"))
		}),
		elementwise("momentum", []string{"next", "w", "grad", "mean"}, []string{"rate", "beta1"}, func(f *formula) {
			descend(f, runningMean(f, "mean", "beta1", f.load("grad")))
		}),
		elementwise("rmsprop", []string{"next", "w", "grad", "square"}, []string{"rate", "beta2", "epsilon"}, rmsprop),
		elementwise("adam", []string{"next", "w", "grad", "mean", "square"},
			[]string{"rate", "beta1", "beta2", "epsilon", "unbias1", "unbias2"}, adam),
	}
}

// scalarRoutines are only ever called on single numbers, so they need no assembly.
func scalarRoutines() []routine {
	return []routine{
		elementwise("exp", []string{"x"}, nil, func(f *formula) { f.store("x", exp(f.load("x"))) }),
		elementwise("log", []string{"x"}, nil, func(f *formula) { f.store("x", ln(f.load("x"))) }),
	}
}

// keepNaN is x, or NaN where probe is NaN.
func keepNaN(x, probe value) value {
	return ifLess(probe.clamp(0, 0), x.f.num(1), x, probe)
}

// score gives the clipped cross-entropy of p against y, and 1 where p > ½ agrees with y.
func score(f *formula) {
	p, y := f.load("p"), f.load("y")
	half, one := f.num(0.5), f.num(1)
	f.store("hit", ifLess(half, p, y, one.minus(y)))
	clipped := p.clamp(1e-12, 1-1e-12)
	likelihood := ifLess(half, y, clipped, one.minus(clipped))
	f.store("loss", keepNaN(f.num(0).minus(lnOfNormal(likelihood, f.num(0))), likelihood))
}

func dropout(f *formula) {
	mask := ifLess(f.load("draw"), f.scalar("keep"), f.scalar("boost"), f.num(0))
	f.store("a", f.load("a").times(mask))
	f.store("slope", f.load("slope").times(mask))
}

func descend(f *formula, direction value) {
	f.store("next", f.load("w").minus(direction.times(f.scalar("rate"))))
}

func rmsprop(f *formula) {
	g := f.load("grad")
	square := runningMean(f, "square", "beta2", g.times(g))
	descend(f, g.over(square.sqrt().plus(f.scalar("epsilon"))))
}

func adam(f *formula) {
	g := f.load("grad")
	mean := runningMean(f, "mean", "beta1", g).times(f.scalar("unbias1"))
	square := runningMean(f, "square", "beta2", g.times(g)).times(f.scalar("unbias2"))
	descend(f, mean.over(square.sqrt().plus(f.scalar("epsilon"))))
}

// runningMean updates and returns array = β·array + (1−β)·x.
func runningMean(f *formula, array, betaName string, x value) value {
	beta := f.scalar(betaName)
	mean := flushed(fma(beta, f.load(array), f.num(1).minus(beta).times(x)))
	f.store(array, mean)
	return mean
}

// flushed zeroes a number on its way to the subnormals, where many CPUs are ten
// times slower. The moments and weights of a dead unit decay that far.
func flushed(x value) value {
	return ifLess(x.abs(), x.f.num(0x1p-900), x.f.num(0), x)
}
