package main

import (
	"fmt"
	"slices"
)

func matrixRoutines() []routine {
	return []routine{
		product("mul", func(_ *formula, p value) value { return p }),
		product("addMul", func(f *formula, p value) value { return p.plus(f.load("dst")) }),
		product("mulHadamard", func(f *formula, p value) value { return p.times(f.load("aux")) }),
		{
			name: "addMulT", arrays: []string{"dst", "a", "b"},
			sizes: []string{"dstStride", "aStride", "bStride", "rows", "columns", "depth"},
			emit:  productWithTranspose,
		},
	}
}

// A strip is some vectors wide, and is cut into tiles of these heights, largest first.
type strip struct {
	width   int
	heights []int
}

// A multiply-add takes four cycles, and two can start in each.
const busySums = 8

func tiles(g geometry) []strip {
	return makeEach(len(g.mulVectors), func(i int) strip {
		if g.mulVectors[i] == 1 {
			return strip{1, slices.Concat([]int{busySums}, g.mulRows)}
		}
		return strip{g.mulVectors[i], g.mulRows}
	})
}

// rowTiles suit a W of one row, an output unit's.
func rowTiles(g geometry) (strips []strip) {
	for width := busySums; width > 0 && width*g.lanes >= 4; width /= 2 {
		strips = append(strips, strip{width, []int{1}})
	}
	return strips
}

// product makes a routine that sets dst to a formula of p = W·A, which may also load dst, or a matrix "aux" of its shape.
// An element of p is one chain of fused multiply-adds from k = 0 up, whatever the tile that holds it.
// Columns are the outer loop so that a strip of A stays in the first-level cache.
func product(name string, finish func(f *formula, p value) value) routine {
	f := new(formula)
	f.store("dst", finish(f, f.record(step{op: opGiven})))
	outputs := f.uses("dst", "aux")
	return routine{
		name: name, arrays: []string{"dst", "aux", "w", "a"},
		sizes: []string{"dstStride", "wRowStride", "wColumnStride", "aStride", "rows", "columns", "depth"},
		emit: func(m machine) {
			vectorBytes := m.geometry().lanes * wordBytes
			outStrips, aStrip := locals(m, outputs), local(m, "a")
			columnsLeft, wRowStride := local(m, "columns"), local(m, "wRowStride")
			emitStrips := func(s strip) {
				m.countDown(columnsLeft, s.width*m.geometry().lanes, func() {
					out := makeEach(len(outputs), func(i int) integer { return m.variable(outStrips[i]) })
					wRows, rowsLeft := local(m, "w"), local(m, "rows")
					for _, height := range s.heights {
						m.countDown(rowsLeft, height, func() {
							for _, row := range productTile(m, newCursor(m, wRows, wRowStride, height), m.variable(aStrip), height, s.width) {
								for j, p := range row {
									f.replay(m, 1, 0, p, func(array string, _ int) address {
										return address{base: out[slices.Index(outputs, array)], offset: j * vectorBytes}
									})
								}
								for _, pointer := range out {
									m.add(pointer, m.argument("dstStride"))
								}
							}
							addTimes(m, wRows, wRowStride, height)
						})
					}
					for _, pointer := range append(outStrips, aStrip) {
						m.addConstant(pointer, s.width*vectorBytes)
					}
				})
			}
			m.ifAtLeast(m.argument("rows"), 2, func() {
				for _, s := range tiles(m.geometry()) {
					emitStrips(s)
				}
			})
			for _, s := range rowTiles(m.geometry()) {
				emitStrips(s)
			}
		},
	}
}

// productTile returns sums[i][j], row i of W times vector j of A's columns.
func productTile(m machine, w cursor, a integer, height, width int) [][]vector {
	sums := makeEach(height, func(int) []vector { return makeEach(width, func(int) vector { return m.zero() }) })
	m.countDown(local(m, "depth"), 1, func() {
		inputs := make([]vector, width)
		for i := range height {
			weight := m.broadcast(w.at(i, 0))
			for j := range inputs {
				if i == 0 {
					inputs[j] = m.load(address{base: a, offset: j * m.geometry().lanes * wordBytes})
				}
				m.accumulate(sums[i][j], weight, inputs[j])
			}
		}
		w.advance(m.argument("wColumnStride"))
		m.add(a, m.argument("aStride"))
	})
	return sums
}

// productWithTranspose adds A·Bᵀ to dst, tile by tile.
func productWithTranspose(m machine) {
	g := m.geometry()
	dstRows, aRows, rowsLeft := local(m, "dst"), local(m, "a"), local(m, "rows")
	aStride, bStride := local(m, "aStride"), local(m, "bStride")
	for _, height := range g.dotRows {
		m.countDown(rowsLeft, height, func() {
			dst, bRows, columnsLeft := m.variable(dstRows), local(m, "b"), local(m, "columns")
			// One row has too few sums to hide their latency, and so takes all lanes in one pass.
			passLanes := max(4, g.lanes)
			if height == 1 {
				passLanes = sampleLanes
			}
			widest := g.dotColumns
			if height == 1 && g.lanes == sampleLanes {
				widest = busySums
			}
			for width := widest; width > 0; width-- {
				m.countDown(columnsLeft, width, func() {
					for lane := 0; lane < sampleLanes; lane += passLanes {
						a, b := newCursor(m, aRows, aStride, height), newCursor(m, bRows, bStride, width)
						sums := dotTile(m, height, width, lane, passLanes, []cursor{a, b},
							func(i, offset int) vector { return m.load(a.at(i, offset)) },
							func(j, offset int) vector { return m.load(b.at(j, offset)) })
						row := m.variable(dst)
						for _, rowSums := range sums {
							addSums(m, row, rowSums)
							m.add(row, m.argument("dstStride"))
						}
					}
					m.addConstant(dst, width*wordBytes)
					addTimes(m, bRows, bStride, width)
				})
			}
			addTimes(m, dstRows, m.argument("dstStride"), height)
			addTimes(m, aRows, aStride, height)
		})
	}
}

// dotTile returns sums[i][j], the partial sums of row i on the left times row j on the right, in some of the
// lanes. Sample s goes to lane s mod 8. The cursors move along the rows.
func dotTile(m machine, height, width, firstLane, passLanes int, cursors []cursor, left, right func(row, offset int) vector) [][][]vector {
	lanes := m.geometry().lanes
	sums := makeEach(height, func(int) [][]vector {
		return makeEach(width, func(int) []vector {
			return makeEach(passLanes/lanes, func(int) vector { return m.zero() })
		})
	})
	m.countDown(local(m, "depth"), sampleLanes, func() {
		for part := range passLanes / lanes {
			offset := (firstLane + part*lanes) * wordBytes
			factors := makeEach(height, func(i int) vector { return left(i, offset) })
			for j := range width {
				other := right(j, offset)
				for i := range height {
					m.accumulate(sums[i][j][part], factors[i], other)
				}
			}
		}
		for _, c := range cursors {
			c.advanceBytes(sampleLanes * wordBytes)
		}
	})
	return sums
}

// addSums adds the lanes of each of some sums to the numbers at dst.
func addSums(m machine, dst integer, sums [][]vector) {
	parts := max(1, 4/m.geometry().lanes)
	for part := 0; part < len(sums[0]); part += parts {
		for j := 0; j < len(sums); j += 4 {
			four := makeEach(min(4, len(sums)-j), func(k int) []vector { return sums[j+k][part : part+parts] })
			m.addLaneSums(address{base: dst, offset: j * wordBytes}, four)
		}
	}
}

// rowSums makes a routine that adds to dst, for each row, the dot product of a term with "ones". The term is a formula
// of some matrices of one stride, and of columns that have a number for each row.
func rowSums(name string, matrices, columns []string, term func(f *formula) value) routine {
	f := new(formula)
	apply(opYield, term(f))
	return routine{name: name, arrays: slices.Concat([]string{"dst", "ones"}, matrices, columns), sizes: []string{"stride", "rows", "depth"}, emit: func(m machine) {
		dst, stride, rowsLeft := local(m, "dst"), local(m, "stride"), local(m, "rows")
		starts, numbers := locals(m, matrices), locals(m, columns)
		for rows := 4; rows > 0; rows-- {
			m.countDown(rowsLeft, rows, func() {
				cursors := makeEach(len(starts), func(i int) cursor { return newCursor(m, starts[i], stride, rows) })
				ones := newCursor(m, m.argument("ones"), stride, 1)
				addSums(m, dst, dotTile(m, 1, rows, 0, sampleLanes, append(cursors, ones),
					func(_, offset int) vector { return m.load(ones.at(0, offset)) },
					func(row, offset int) vector {
						return f.replay(m, 1, 0, nil, func(array string, _ int) address {
							if i := slices.Index(matrices, array); i >= 0 {
								return cursors[i].at(row, offset)
							}
							return address{base: numbers[slices.Index(columns, array)], offset: row * wordBytes}
						})
					})[0])
				for _, p := range append(numbers, dst) {
					m.addConstant(p, rows*wordBytes)
				}
				for _, p := range starts {
					addTimes(m, p, stride, rows)
				}
			})
		}
	}}
}

func stripSource() string {
	width := func(g geometry) int { return g.mulVectors[0] * g.lanes }
	table := fmt.Sprintf("Portable: %d, NEON: %d", width(new(portable).geometry()), width(new(arm64).geometry()))
	for _, set := range instructionSets {
		table += fmt.Sprintf(", %s: %d", set.name, width(set.geometry))
	}
	return fmt.Sprintf("package kernel\n\n// stripWidths has the columns of each kernel's widest tile.\nvar stripWidths = [...]int{%s}\n", table)
}
