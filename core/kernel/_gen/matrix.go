package main

import (
	"slices"
)

// productRoutines lists the matrix products.
func productRoutines() []routine {
	return []routine{
		productRoutine("mul", func(_ *formula, p value) value { return p }),
		productRoutine("addMul", func(f *formula, p value) value { return p.plus(f.load("dst")) }),
		productRoutine("mulHadamard", func(f *formula, p value) value { return p.times(f.load("aux")) }),
		{
			name: "addMulT", arrays: []string{"dst", "a", "b"},
			sizes: []string{"dstStride", "aStride", "bStride", "rows", "columns", "depth"},
			emit:  emitProductWithTranspose,
		},
		{
			name: "tMulAndUpdate", arrays: []string{"dst", "w", "a", "d"},
			sizes: []string{"wStride", "rows", "n"}, scalars: []string{"rate"},
			emit: emitTMulAndUpdate,
		},
	}
}

// A stripShape is the width of a strip of columns, in vectors, and the heights of its tiles, largest first.
type stripShape struct {
	width   int
	heights []int
}

// sumsInFlight is how many independent sums keep a core busy:
// a multiply-add takes four cycles, and two can start in each.
const sumsInFlight = 8

// stripShapes lists the strips into which a product is cut, widest first.
func stripShapes(g tiling) []stripShape {
	return tabulate(len(g.mulVectors), func(i int) stripShape {
		if g.mulVectors[i] == 1 {
			return stripShape{width: 1, heights: slices.Concat([]int{sumsInFlight}, g.mulRows)}
		}
		return stripShape{width: g.mulVectors[i], heights: g.mulRows}
	})
}

// oneRowStripShapes is [stripShapes] for a W of one row, such as an output unit's.
func oneRowStripShapes(g tiling) (strips []stripShape) {
	for width := sumsInFlight; width > 0 && width*g.lanes >= 4; width /= 2 {
		strips = append(strips, stripShape{width: width, heights: []int{1}})
	}
	return strips
}

// productRoutine makes a routine that sets dst = epilogue(p), where p = W·A. The epilogue may also load dst, or a
// matrix "aux" of its shape. An element of p is one chain of fused multiply-adds from k = 0 up, whatever its tile.
func productRoutine(name string, epilogue func(f *formula, p value) value) routine {
	body := func(f *formula) { f.store("dst", epilogue(f, f.record(step{op: opInput}))) }
	return routine{
		name: name, arrays: []string{"dst", "aux", "w", "a"},
		sizes:  []string{"dstStride", "wRowStride", "wColumnStride", "aStride", "rows", "columns", "depth"},
		emit:   func(m machine) { emitProduct(m, newFormula(m.precision(), body)) },
		family: "Product",
	}
}

// emitProduct emits the loops of a [productRoutine].
// Columns are the outer loop, so that a strip of A stays in the first-level cache.
func emitProduct(m machine, epilogue *formula) {
	vectorBytes := m.tiling().lanes * m.precision().bytes
	outputs := epilogue.usedNames("dst", "aux")
	outStrips := copyArguments(m, outputs)
	aStrip := copyArgument(m, "a")
	columnsLeft := copyArgument(m, "columns")
	wRowStride := copyArgument(m, "wRowStride")

	// storeTile applies the epilogue to a tile, and moves the pointers out to the rows below it.
	storeTile := func(tile [][]vector, out []integer) {
		for _, row := range tile {
			for j, p := range row {
				epilogue.emit(m, 1, 0, p, func(array string, _ int) address {
					return address{base: out[slices.Index(outputs, array)], offset: j * vectorBytes}
				})
			}
			for _, pointer := range out {
				m.add(pointer, m.argument("dstStride"))
			}
		}
	}
	emitStrips := func(s stripShape) {
		m.countDown(columnsLeft, s.width*m.tiling().lanes, func() {
			out := tabulate(len(outputs), func(i int) integer { return m.variable(outStrips[i]) })
			wRows := copyArgument(m, "w")
			rowsLeft := copyArgument(m, "rows")
			for _, height := range s.heights {
				m.countDown(rowsLeft, height, func() {
					w := newRowCursor(m, wRows, wRowStride, height)
					storeTile(productTile(m, w, m.variable(aStrip), height, s.width), out)
					addTimes(m, wRows, wRowStride, height)
				})
			}
			for _, pointer := range append(outStrips, aStrip) {
				m.addConstant(pointer, s.width*vectorBytes)
			}
		})
	}
	m.ifAtLeast(m.argument("rows"), 2, func() {
		for _, s := range stripShapes(m.tiling()) {
			emitStrips(s)
		}
	})
	for _, s := range oneRowStripShapes(m.tiling()) {
		emitStrips(s)
	}
}

// productTile returns sums[i][j], row i of W times vector j of A's columns.
func productTile(m machine, w rowCursor, a integer, height, width int) [][]vector {
	sums := tabulate(height, func(int) []vector { return tabulate(width, func(int) vector { return m.zero() }) })
	m.countDown(copyArgument(m, "depth"), 1, func() {
		inputs := make([]vector, width)
		for i := range height {
			weight := m.broadcast(w.at(i, 0))
			for j := range inputs {
				if i == 0 {
					inputs[j] = m.load(address{base: a, offset: j * m.tiling().lanes * m.precision().bytes})
				}
				m.accumulate(sums[i][j], weight, inputs[j])
			}
		}
		w.advance(m.argument("wColumnStride"))
		m.add(a, m.argument("aStride"))
	})
	return sums
}

// emitProductWithTranspose emits dst += A·Bᵀ, tile by tile.
func emitProductWithTranspose(m machine) {
	g := m.tiling()
	sampleLanes := m.precision().sampleLanes()
	dstRows := copyArgument(m, "dst")
	aRows := copyArgument(m, "a")
	rowsLeft := copyArgument(m, "rows")
	aStride := copyArgument(m, "aStride")
	bStride := copyArgument(m, "bStride")
	for _, height := range g.dotRows {
		m.countDown(rowsLeft, height, func() {
			dst := m.variable(dstRows)
			bRows := copyArgument(m, "b")
			columnsLeft := copyArgument(m, "columns")
			// One row has too few sums to hide their latency, and so takes all lanes in one pass.
			passLanes := max(m.precision().groupLanes(), g.lanes)
			if height == 1 {
				passLanes = sampleLanes
			}
			widest := g.dotColumns
			if height == 1 && g.lanes == sampleLanes {
				widest = sumsInFlight
			}
			for width := widest; width > 0; width-- {
				m.countDown(columnsLeft, width, func() {
					for lane := 0; lane < sampleLanes; lane += passLanes {
						a := newRowCursor(m, aRows, aStride, height)
						b := newRowCursor(m, bRows, bStride, width)
						sums := dotTile(m, height, width, lane, passLanes, []rowCursor{a, b},
							func(i, offset int) vector { return m.load(a.at(i, offset)) },
							func(j, offset int) vector { return m.load(b.at(j, offset)) })
						row := m.variable(dst)
						for _, rowSums := range sums {
							addSums(m, row, rowSums)
							m.add(row, m.argument("dstStride"))
						}
					}
					m.addConstant(dst, width*m.precision().bytes)
					addTimes(m, bRows, bStride, width)
				})
			}
			addTimes(m, dstRows, m.argument("dstStride"), height)
			addTimes(m, aRows, aStride, height)
		})
	}
}

// emitTMulAndUpdate emits dst = Wᵀ·d and W −= rate·d·aᵀ, for vectors d and a, in one pass over W.
func emitTMulAndUpdate(m machine) {
	lanes := m.tiling().lanes
	vectorBytes := lanes * m.precision().bytes
	dst, wStrip, a := copyArgument(m, "dst"), copyArgument(m, "w"), copyArgument(m, "a")
	columnsLeft := copyArgument(m, "n")
	rate := m.inVector(m.scalarArgument("rate"))
	compute := func(op operation, operands ...vector) vector {
		return m.compute(op, operands, make([]bool, len(operands)))
	}
	for width := 2 * m.tiling().unroll; width > 0; width /= 2 {
		m.countDown(columnsLeft, width*lanes, func() {
			sums := tabulate(width, func(int) vector { return m.zero() })
			inputs := tabulate(width, func(j int) vector { return m.load(address{base: a, offset: j * vectorBytes}) })
			w, d := m.variable(wStrip), copyArgument(m, "d")
			m.countDown(copyArgument(m, "rows"), 1, func() {
				factor := m.broadcast(address{base: d})
				for j := range width {
					at := address{base: w, offset: j * vectorBytes}
					weight, gradient := m.load(at), m.zero()
					m.accumulate(sums[j], factor, weight)
					m.accumulate(gradient, factor, inputs[j])
					m.store(at, compute(opSub, weight, compute(opMul, gradient, rate)))
				}
				m.add(w, m.argument("wStride"))
				m.addConstant(d, m.precision().bytes)
			})
			for j, sum := range sums {
				m.store(address{base: dst, offset: j * vectorBytes}, sum)
			}
			for _, pointer := range []integer{dst, wStrip, a} {
				m.addConstant(pointer, width*vectorBytes)
			}
		})
	}
}

// dotTile returns sums[i][j], the partial sums of row i on the left times row j on the right, in some of the
// lanes. Sample s goes to lane s mod [precision.sampleLanes]. The cursors move along the rows.
func dotTile(m machine, height, width, firstLane, passLanes int, cursors []rowCursor,
	left, right func(row, offset int) vector) [][][]vector {
	lanes := m.tiling().lanes
	sampleLanes := m.precision().sampleLanes()
	sums := tabulate(height, func(int) [][]vector {
		return tabulate(width, func(int) []vector {
			return tabulate(passLanes/lanes, func(int) vector { return m.zero() })
		})
	})
	m.countDown(copyArgument(m, "depth"), sampleLanes, func() {
		for part := range passLanes / lanes {
			offset := (firstLane + part*lanes) * m.precision().bytes
			factors := tabulate(height, func(i int) vector { return left(i, offset) })
			for j := range width {
				other := right(j, offset)
				for i := range height {
					m.accumulate(sums[i][j][part], factors[i], other)
				}
			}
		}
		for _, c := range cursors {
			c.advanceBytes(sampleLanes * m.precision().bytes)
		}
	})
	return sums
}

// addSums adds the lanes of each of some sums to the numbers at dst.
func addSums(m machine, dst integer, sums [][]vector) {
	parts := max(1, m.precision().groupLanes()/m.tiling().lanes)
	for part := 0; part < len(sums[0]); part += parts {
		for j := 0; j < len(sums); j += 4 {
			four := tabulate(min(4, len(sums)-j), func(k int) []vector { return sums[j+k][part : part+parts] })
			m.addLaneSums(address{base: dst, offset: j * m.precision().bytes}, four)
		}
	}
}

// rowSumRoutine makes a routine that adds to dst, for each row, the dot product of a term with "ones". The
// term is a formula of some matrices of one stride, and of columns: arrays that have a number for each row.
func rowSumRoutine(name string, matrices, columns []string, term func(f *formula) value) routine {
	body := func(f *formula) { apply(opOutput, term(f)) }
	return routine{
		name:   name,
		arrays: slices.Concat([]string{"dst", "ones"}, matrices, columns),
		sizes:  []string{"stride", "rows", "depth"},
		emit:   func(m machine) { emitRowSums(m, newFormula(m.precision(), body), matrices, columns) },
	}
}

// emitRowSums emits the loops of a [rowSumRoutine], which take up to four rows at a time.
func emitRowSums(m machine, term *formula, matrices, columns []string) {
	dst := copyArgument(m, "dst")
	stride := copyArgument(m, "stride")
	rowsLeft := copyArgument(m, "rows")
	matrixPointers := copyArguments(m, matrices)
	columnPointers := copyArguments(m, columns)
	for rows := 4; rows > 0; rows-- {
		m.countDown(rowsLeft, rows, func() {
			cursors := tabulate(len(matrices), func(i int) rowCursor {
				return newRowCursor(m, matrixPointers[i], stride, rows)
			})
			ones := newRowCursor(m, m.argument("ones"), stride, 1)
			loadOnes := func(_, offset int) vector { return m.load(ones.at(0, offset)) }
			computeTerm := func(row, offset int) vector {
				return term.emit(m, 1, 0, nil, func(array string, _ int) address {
					if i := slices.Index(matrices, array); i >= 0 {
						return cursors[i].at(row, offset)
					}
					return address{base: columnPointers[slices.Index(columns, array)], offset: row * m.precision().bytes}
				})
			}
			sums := dotTile(m, 1, rows, 0, term.sampleLanes(), append(cursors, ones), loadOnes, computeTerm)
			addSums(m, dst, sums[0])
			for _, p := range append(columnPointers, dst) {
				m.addConstant(p, rows*m.precision().bytes)
			}
			for _, p := range matrixPointers {
				addTimes(m, p, stride, rows)
			}
		})
	}
}
