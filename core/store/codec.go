package store

import (
	"encoding/binary"
	"math"

	"sweep/core/nn"
	"sweep/core/run"
)

// A result is stored as little-endian float64s: the lengths of its history and of
// its gradient errors, and then every number that visit reaches.

func visit(r *run.Result, each func(x *float64)) {
	for _, x := range []*float64{&r.DivergedAt, &r.StepsToTarget, &r.FirstCost, &r.DistinctUnits, &r.DeadUnits, &r.Saturated, &r.SaturatedInit} {
		each(x)
	}
	record := func(record *run.Record) {
		for _, column := range run.Columns {
			each(column.In(record))
		}
	}
	record(&r.Last)
	for i := range r.History {
		record(&r.History[i])
	}
	for _, values := range [][]float64{r.GradErrors, r.Init.Values, r.Final.Values} {
		for i := range values {
			each(&values[i])
		}
	}
}

func encode(r *run.Result) []byte {
	out := make([]byte, 0, r.Bytes())
	put := func(x *float64) {
		if math.IsNaN(*x) { // CPUs differ in which NaN they make
			x = new(math.NaN())
		}
		out = binary.LittleEndian.AppendUint64(out, math.Float64bits(*x))
	}
	put(new(float64(len(r.History))))
	put(new(float64(len(r.GradErrors))))
	visit(r, put)
	return out
}

// decode returns nil unless the payload is a result of exactly the run's shape.
func decode(payload []byte, of *run.Run) *run.Result {
	if payload == nil {
		return nil
	}
	short := false
	take := func(x *float64) {
		if short = len(payload) < 8; !short {
			*x, payload = math.Float64frombits(binary.LittleEndian.Uint64(payload)), payload[8:]
		}
	}
	var records, errors float64
	take(&records)
	take(&errors)
	if !(records >= 0 && records <= float64(of.Records()) && errors >= 0 && errors <= float64(1+2*of.CheckedDepth())) {
		return nil
	}
	sizes := of.Sizes()
	r := &run.Result{History: make([]run.Record, int(records)), Init: nn.NewWeights(sizes), Final: nn.NewWeights(sizes)}
	if errors > 0 {
		r.GradErrors = make([]float64, int(errors))
	}
	if visit(r, take); short || len(payload) > 0 {
		return nil
	}
	return r
}
