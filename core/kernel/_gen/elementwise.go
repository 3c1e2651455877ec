package main

func elementwiseRoutines() []routine {
	return []routine{
		rowwise("copyRows", func(_, src value) value { return src }),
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
		elementwise("crossEntropy", []string{"loss", "p", "y"}, nil, crossEntropy),
		elementwise("markCorrect", []string{"correct", "p", "y"}, nil, func(f *formula) {
			y := f.load("y")
			f.store("correct", ifLess(f.num(0.5), f.load("p"), y, f.num(1).minus(y)))
		}),
		byRows("dropout", []string{"a", "slope", "draw"}, nil, []string{"keep", "scale"}, dropout),
		elementwise("product", []string{"dst", "a", "b"}, nil, func(f *formula) {
			f.store("dst", f.load("a").times(f.load("b")))
		}),
		elementwise("addProduct", []string{"dst", "a", "b"}, nil, func(f *formula) {
			f.store("dst", fma(f.load("a"), f.load("b"), f.load("dst")))
		}),
		elementwise("sigmoidBackward", []string{"d", "a"}, nil, func(f *formula) {
			a := f.load("a")
			f.store("d", f.load("d").times(a).times(f.num(1).minus(a)))
		}),
		elementwise("addL1Gradient", []string{"grad", "w", "strength"}, nil, func(f *formula) {
			w, strength, zero := f.load("w"), f.load("strength"), f.num(0)
			f.store("grad", f.load("grad").plus(ifLess(zero, w, strength, zero)).minus(ifLess(w, zero, strength, zero)))
		}),
		elementwise("decayWeights", []string{"w", "decay"}, []string{"rate"}, func(f *formula) {
			f.store("w", flushed(f.load("w").times(fnma(f.scalar("rate"), f.load("decay"), f.num(1)))))
		}),
		byRows("rankOneUpdate", []string{"w", "a"}, []string{"d"}, []string{"rate"}, func(f *formula) {
			f.store("w", f.load("w").minus(fma(f.ofRow("d"), f.load("a"), f.num(0)).times(f.scalar("rate"))))
		}),
		elementwise("addL2Gradient", []string{"grad", "w", "strength"}, nil, func(f *formula) {
			w := flushed(f.load("w"))
			f.store("w", w)
			f.store("grad", fma(f.load("strength"), w, f.load("grad")))
		}),
	}
}

// normRoutines are those of batch norm. u is W·A.
func normRoutines() []routine {
	centred := func(f *formula) value { return f.load("u").minus(f.ofRow("mean")) }
	normal := func(f *formula) value { return centred(f).times(f.ofRow("invStd")) }
	return []routine{
		rowSums("sumRows", []string{"u"}, nil, func(f *formula) value { return f.load("u") }),
		rowSums("sumSquares", []string{"u"}, []string{"mean"}, func(f *formula) value {
			c := centred(f)
			return c.times(c)
		}),
		rowSums("sumTimesNormalized", []string{"d", "u"}, []string{"mean", "invStd"}, func(f *formula) value { return normal(f).times(f.load("d")) }),
		byRows("batchNormForward", []string{"z", "u"}, []string{"mean", "invStd", "gamma", "beta"}, nil, func(f *formula) {
			f.store("z", fma(normal(f), f.ofRow("gamma"), f.ofRow("beta")))
		}),
		byRows("batchNormBackward", []string{"d", "u"}, []string{"mean", "invStd", "scale", "meanD", "meanDU"}, nil, func(f *formula) {
			f.store("d", fnma(normal(f), f.ofRow("meanDU"), f.load("d").minus(f.ofRow("meanD"))).times(f.ofRow("scale")))
		}),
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

// crossEntropy is that of p, clipped, against y.
func crossEntropy(f *formula) {
	p, y := f.load("p"), f.load("y")
	half, one := f.num(0.5), f.num(1)
	clipped := p.clamp(1e-12, 1-1e-12)
	likelihood := ifLess(half, y, clipped, one.minus(clipped))
	f.store("loss", keepNaN(f.num(0).minus(lnOfNormal(likelihood, f.num(0))), likelihood))
}

func dropout(f *formula) {
	mask := ifLess(f.load("draw"), f.scalar("keep"), f.scalar("scale"), f.num(0))
	f.store("a", f.load("a").times(mask))
	f.store("slope", f.load("slope").times(mask))
}

// flushed zeroes a number on its way to the subnormals, where many CPUs are ten
// times slower. The moments and weights of a dead unit decay that far.
func flushed(x value) value {
	return ifLess(x.abs(), x.f.num(0x1p-900), x.f.num(0), x)
}
