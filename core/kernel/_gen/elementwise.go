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
		elementwise("crossEntropy", []string{"loss", "p", "y"}, nil, crossEntropy),
		elementwise("agree", []string{"hit", "p", "y"}, nil, func(f *formula) {
			y := f.load("y")
			f.store("hit", ifLess(f.num(0.5), f.load("p"), y, f.num(1).minus(y)))
		}),
		elementwise("dropout", []string{"a", "slope", "draw"}, []string{"keep", "boost"}, dropout),
		elementwise("addDecay", []string{"grad", "w", "decay"}, nil, func(f *formula) {
			w := flushed(f.load("w"))
			f.store("w", w)
			f.store("grad", fma(f.load("decay"), w, f.load("grad")))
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
	mask := ifLess(f.load("draw"), f.scalar("keep"), f.scalar("boost"), f.num(0))
	f.store("a", f.load("a").times(mask))
	f.store("slope", f.load("slope").times(mask))
}

// flushed zeroes a number on its way to the subnormals, where many CPUs are ten
// times slower. The moments and weights of a dead unit decay that far.
func flushed(x value) value {
	return ifLess(x.abs(), x.f.num(0x1p-900), x.f.num(0), x)
}
