package scene_test

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/figure/scene"
)

func TestEveryFieldOfTheInputChangesItsDigest(t *testing.T) {
	t.Parallel()
	e := testkit.Train(t, `base: {samples: 20, iterations: 1, val_fraction: 0.3}
sweep: {hidden: [1, 2, 3]}
sample: {count: 2}
rename: {hidden: width}
figures: [curves, summary]`)
	testkit.Must(0, e.ChooseWinner(t.Context(), e.Batch.LoadOrTrain))
	in := scene.NewInput(e, e.Figures[0])
	for field := range reflect.TypeOf(in).Fields() {
		changed := in
		reflect.ValueOf(&changed).Elem().FieldByIndex(field.Index).SetZero()
		if changed.Spec == nil {
			changed.Spec = e.Figures[1]
		}
		if bytes.Equal(changed.Digest(), in.Digest()) {
			t.Errorf("the digest is the same without %s", field.Name)
		}
	}
}

// A pointer or a position in the digest would make every call draw every figure again.
func TestTheDigestOutlastsAnEditThatChangesNothing(t *testing.T) {
	t.Parallel()
	const text = `base: {samples: 20, iterations: 1}
sweep: {hidden: [1, 2]}
figures: [{kind: curves, where: {hidden: 2}, marks: {y: 0.5}, rename: {cost: J}, ylim: [0, 1], color: hidden}]`
	digest := func(text string) []byte {
		e := testkit.Train(t, text)
		return scene.NewInput(e, e.Figures[0]).Digest()
	}
	if !bytes.Equal(digest(text), digest("notes: More words\n"+text)) {
		t.Error("the notes change the figure's digest")
	}
}
