package kernel

// A large product is cut into panels of rows, which the members of a team share, and strips of columns, each
// copied to adjacent memory first. No sum is cut, so the bits are those of the product in one piece.

const (
	panelRows   = 16
	cacheFill   = 3 << 10 // numbers that the first-level cache holds with room to spare
	worthATeam  = 1 << 18 // multiply-adds
	worthPacked = 100     // rows of A, past which a strip of it does not stay in that cache
)

// A vector of WorthPieces numbers or more is shared in a team, a Piece at a time.
const (
	Piece       = 1 << 12
	WorthPieces = 8 * Piece
)

// Activate is [Kernel.Activate] for the whole team.
func (p *Multiplier) Activate(g Activation, z, slope []float64) {
	if len(z) < 2*Piece || !p.shares(worthATeam) {
		p.Kernel.Activate(g, z, slope)
		return
	}
	p.Team.Split(len(z), Piece, func(from, to int) {
		if slope == nil {
			p.Kernel.Activate(g, z[from:to], nil)
		} else {
			p.Kernel.Activate(g, z[from:to], slope[from:to])
		}
	})
}

// A productRoutine sets dst to a formula of W·A and "with", which has dst's shape.
type productRoutine func(k Kernel, dst, with, w, a *float64, dstStride, wRowStride, wColumnStride, aStride, rows, columns, depth int)

// strips are the right factor of a product: matrices of one height and width, each after the other.
type strips struct {
	data                 []float64
	depth, width, stride int
}

func (s *strips) from(column int) []float64 { return s.data[column*s.depth:] }

// pack cuts a matrix of padded columns into strips. It has fill copy them piece by
// piece, going down the rows or along the columns, as the source is stored.
func (p *Multiplier) pack(depth, columns int, byRows bool, fill func(piece Matrix, row, column int)) strips {
	width := stripWidths[p.Kernel]
	s := strips{p.room(0, depth*(columns+width)), depth, width, width}
	tile := func(top, bottom, left, right int) {
		for column := left; column < right; column += width {
			fill(Matrix{s.from(column)[top*width:], bottom - top, min(width, columns-column), width}, top, column)
		}
	}
	if byRows {
		p.Team.Split(depth, max(1, cacheFill/columns), func(from, to int) { tile(from, to, 0, columns) })
	} else {
		p.Team.Split(columns, max(1, cacheFill/depth/width)*width, func(from, to int) { tile(0, depth, from, to) })
	}
	return s
}

// multiply gives routine the product of A and W, or its transpose.
func (p *Multiplier) multiply(routine productRoutine, dst, with, w *Matrix, transposed bool, a *Matrix) {
	m := Pad(a.Cols)
	if dst.Rows < 2*panelRows || a.Rows <= worthPacked && !p.shares(dst.Rows*a.Rows*m) {
		rowStride, columnStride := w.strideBytes(), wordBytes
		if transposed {
			rowStride, columnStride = columnStride, rowStride
		}
		routine(p.Kernel, dst.start(m), with.start(m), w.start(w.Cols), a.start(m),
			dst.strideBytes(), rowStride, columnStride, a.strideBytes(), dst.Rows, m, a.Rows)
		return
	}
	data, stride := a.Data, a.Stride
	_ = a.start(m)
	right := strips{data, a.Rows, m, stride}
	if a.Rows > worthPacked {
		right = p.pack(a.Rows, m, true, func(piece Matrix, row, column int) {
			p.copyRows(piece.start(piece.Cols), &data[row*stride+column], piece.strideBytes(), stride*wordBytes, piece.Rows, piece.Cols)
		})
	}
	p.inPanels(routine, *dst, *with, *w, transposed, right)
}

// multiplyByTranspose gives routine the product A·Bᵀ.
func (p *Multiplier) multiplyByTranspose(routine productRoutine, dst, a, b *Matrix) {
	k := Pad(b.Rows)
	if b.Cols*k <= cacheFill && !p.shares(dst.Rows*k*b.Cols) || b.isVector() {
		var bT Matrix
		p.transposed(&bT, 0, b)
		routine(p.Kernel, dst.start(k), dst.start(k), a.start(a.Cols), bT.start(k),
			dst.strideBytes(), a.strideBytes(), wordBytes, bT.strideBytes(), dst.Rows, k, b.Cols)
		return
	}
	source := *b
	p.inPanels(routine, *dst, *dst, *a, false, p.pack(b.Cols, k, false, func(strip Matrix, _, first int) {
		if first+strip.Cols > source.Rows {
			clear(strip.Data[:strip.Rows*strip.Stride])
			strip.Cols = source.Rows - first
		}
		Transpose(&strip, func(j int) []float64 { return source.Row(first + j) })
	}))
}

func (p *Multiplier) shares(multiplyAdds int) bool {
	return multiplyAdds >= worthATeam && p.Team.Grow(2) > 1
}

func (p *Multiplier) inPanels(routine productRoutine, dst, with, w Matrix, transposed bool, a strips) {
	if p.panels == nil {
		p.panels = make([][]float64, p.Team.Limit())
	}
	m := Pad(dst.Cols)
	_, _, _ = dst.start(m), with.start(m), w.start(w.Cols)
	p.Team.Each((dst.Rows+panelRows-1)/panelRows, func(member, panel int) {
		first := panel * panelRows
		rows := min(panelRows, dst.Rows-first)
		var left *float64
		rowStride, columnStride := w.strideBytes(), wordBytes
		if transposed { // reading down the columns of W would use little of each cache line
			if len(p.panels[member]) < panelRows*a.depth {
				p.panels[member] = Aligned(panelRows * a.depth)
			}
			left, rowStride, columnStride = &p.panels[member][0], wordBytes, panelRows*wordBytes
			p.copyRows(left, &w.Data[first], columnStride, w.strideBytes(), a.depth, Pad(rows))
		} else {
			left = &w.Data[first*w.Stride]
		}
		for column := 0; column < m; column += a.width {
			routine(p.Kernel, &dst.Data[first*dst.Stride+column], &with.Data[first*dst.Stride+column], left, &a.from(column)[0],
				dst.strideBytes(), rowStride, columnStride, a.stride*wordBytes, rows, min(a.width, m-column), a.depth)
		}
	})
}

// addDotsInPanels is [Kernel.addDots] for matrices of any size.
func (p *Multiplier) addDotsInPanels(dst, a, b *Matrix) {
	if dst.Rows < 2*panelRows || !p.shares(dst.Rows*dst.Cols*a.Cols) {
		p.addDotsInCache(dst, a, b)
		return
	}
	whole, left, right := *dst, *a, *b
	p.Team.Split(dst.Rows, panelRows, func(from, to int) {
		p.addDotsInCache(whole.Between(from, to), left.Between(from, to), right.Between(0, right.Rows))
	})
}

// addDotsInCache keeps some rows of B in the first-level cache while all of A goes by.
func (k Kernel) addDotsInCache(dst, a, b *Matrix) {
	m := Pad(a.Cols)
	if b.Rows*m <= cacheFill || a.Rows == 1 {
		k.addDots(dst, a, b)
		return
	}
	rows := max(4, cacheFill*3/4/m&^3)
	for from, to := 0, 0; from < b.Rows; from = to {
		to += rows
		if to+4 > b.Rows {
			to = b.Rows
		}
		k.addDots(&Matrix{dst.Data[from:], dst.Rows, to - from, dst.Stride}, a, b.Between(from, to))
	}
}
