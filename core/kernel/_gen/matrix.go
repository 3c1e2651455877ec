package main

func matrixRoutines() []routine {
	productSizes := []string{"dstStride", "wRowStride", "wColumnStride", "aStride", "rows", "columns", "depth"}
	return []routine{
		{name: "mul", arrays: []string{"dst", "w", "a"}, sizes: productSizes, emit: func(m machine) {
			product(m, m.store)
		}},
		{name: "timesMul", arrays: []string{"dst", "w", "a"}, sizes: productSizes, emit: combining(opMul)},
		{name: "addMul", arrays: []string{"dst", "w", "a"}, sizes: productSizes, emit: combining(opAdd)},
		{
			name: "addMulT", arrays: []string{"dst", "a", "b"},
			sizes: []string{"dstStride", "aStride", "bStride", "rows", "columns", "depth"},
			emit:  productWithTranspose,
		},
	}
}

// combining makes a product that is multiplied into dst, or added to it.
func combining(op operation) func(m machine) {
	return func(m machine) {
		product(m, func(at address, v vector) {
			m.store(at, m.compute(op, []vector{v, m.load(at)}, []bool{true, true}))
		})
	}
}

// product computes W·A and hands each vector of it to finish. An element is one
// chain of fused multiply-adds from k = 0 up, whatever the tile that holds it.
// Columns are the outer loop so that a strip of A stays in the first-level cache.
func product(m machine, finish func(address, vector)) {
	g := m.geometry()
	dstStrip, aStrip, columnsLeft := local(m, "dst"), local(m, "a"), local(m, "columns")
	wRowStride := local(m, "wRowStride")
	vectorBytes := g.lanes * wordBytes
	for _, width := range g.mulVectors {
		m.countDown(columnsLeft, width*g.lanes, func() {
			dst, wRows, rowsLeft := m.variable(dstStrip), local(m, "w"), local(m, "rows")
			for _, height := range g.mulRows {
				m.countDown(rowsLeft, height, func() {
					sums := makeEach(height*width, func(int) vector { return m.zero() })
					w, a := newCursor(m, wRows, wRowStride, height), m.variable(aStrip)
					m.countDown(local(m, "depth"), 1, func() {
						inputs := makeEach(width, func(j int) vector {
							return m.load(address{base: a, offset: j * vectorBytes})
						})
						for i := range height {
							weight := m.broadcast(w.at(i, 0))
							for j, input := range inputs {
								m.accumulate(sums[i*width+j], weight, input)
							}
						}
						w.advance(m.argument("wColumnStride"))
						m.add(a, m.argument("aStride"))
					})
					for i := range height {
						for j := range width {
							finish(address{base: dst, offset: j * vectorBytes}, sums[i*width+j])
						}
						m.add(dst, m.argument("dstStride"))
					}
					addTimes(m, wRows, wRowStride, height)
				})
			}
			m.addConstant(dstStrip, width*vectorBytes)
			m.addConstant(aStrip, width*vectorBytes)
		})
	}
}

// productWithTranspose adds A·Bᵀ to dst, tile by tile.
func productWithTranspose(m machine) {
	g := m.geometry()
	dstRows, aRows, rowsLeft := local(m, "dst"), local(m, "a"), local(m, "rows")
	aStride, bStride := local(m, "aStride"), local(m, "bStride")
	for _, height := range g.dotRows {
		m.countDown(rowsLeft, height, func() {
			dst, bRows, columnsLeft := m.variable(dstRows), local(m, "b"), local(m, "columns")
			widest := g.dotColumns
			if height == 1 { // an output unit: twice as wide, for enough sums to hide their latency
				widest *= 2
			}
			for width := widest; width > 0; width-- {
				m.countDown(columnsLeft, width, func() {
					for lane := 0; lane < sampleLanes; lane += max(4, g.lanes) {
						a, b := newCursor(m, aRows, aStride, height), newCursor(m, bRows, bStride, width)
						sums := dotTile(m, a, b, height, width, lane)
						row := m.variable(dst)
						for _, rowSums := range sums {
							for j := 0; j < width; j += 4 {
								m.addLaneSums(address{base: row, offset: j * wordBytes}, rowSums[j:min(j+4, width)])
							}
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

// dotTile returns sums[i][j], the partial sums of row i of A times row j of B.
// Sample s goes to lane s mod 8; a narrow machine takes four lanes per pass.
func dotTile(m machine, a, b cursor, height, width, firstLane int) [][][]vector {
	lanes := m.geometry().lanes
	parts := max(1, 4/lanes)
	sums := makeEach(height, func(int) [][]vector {
		return makeEach(width, func(int) []vector {
			return makeEach(parts, func(int) vector { return m.zero() })
		})
	})
	m.countDown(local(m, "depth"), sampleLanes, func() {
		for part := range parts {
			offset := (firstLane + part*lanes) * wordBytes
			left := makeEach(height, func(i int) vector { return m.load(a.at(i, offset)) })
			for j := range width {
				right := m.load(b.at(j, offset))
				for i := range height {
					m.accumulate(sums[i][j][part], left[i], right)
				}
			}
		}
		a.advanceBytes(sampleLanes * wordBytes)
		b.advanceBytes(sampleLanes * wordBytes)
	})
	return sums
}
