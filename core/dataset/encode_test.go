package dataset

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/words"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func saved(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "f.csv")
	must(0, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func TestSplitsAndEncodingMatchScikitLearn(t *testing.T) {
	var records []struct {
		Spec Spec
		Sums map[string][]float64
	}
	must(0, json.Unmarshal(must(os.ReadFile("testdata/encodings.json")), &records))
	table := must(ReadTable(File{Path: "testdata/pebbles.csv"}, plenty))
	for _, want := range records {
		spec := want.Spec
		spec.Table, spec.Standardize, spec.Categorical, spec.Features = table, true, "beach", JoinNames([]string{"mass", "colour", "width", "beach"})
		d := must(spec.Build())
		if shape := must(spec.Shape()); shape != d.Shape() {
			t.Errorf("%+v: the shape is %v, and was foretold as %v", want.Spec, d.Shape(), shape)
		}
		for split := range Splits {
			set := &d.Sets[split]
			var got []float64
			for i := 0; i < set.X.Rows && set.Len() > 0; i++ {
				values, sum := set.X.Row(i), 0.0
				if i == set.X.Rows-1 {
					values = set.Y
				}
				for j, x := range values {
					sum += float64(j+1) * x
				}
				got = append(got, sum)
			}
			if !slices.EqualFunc(got, want.Sums[split.String()], func(a, b float64) bool { return math.Abs(a-b) < 1e-10 }) { // they were recorded to 11 places
				t.Errorf("%+v, %s:\n got %v\nwant %v", want.Spec, split, got, want.Sums[split.String()])
			}
		}
	}
}

// mixed has a column of each role.
func mixed(rows int) string {
	return tabulate("n,u,town,note,empty,grade,label,price", rows, func(i int) string {
		u, town := scattered(i), []string{"Ely", "Rye", "", "Wye", "Ely"}[i%5]
		if i%7 == 3 {
			u = "NA"
		}
		return fmt.Sprintf("%d,%s,%s,seen %d times,,%d,%s,%s", i+1, u, town, i, i%3, []string{"no", "yes"}[i/2%2], scattered(i*i))
	})
}

func TestNothingIsLearntFromHeldOutRows(t *testing.T) {
	lines := strings.Split(mixed(80), "\n")
	for _, spec := range []Spec{{Label: "label", ValFraction: 0.2, Stratify: true}, {Label: "price", Folds: 4, Fold: 2, Degree: 2, Categorical: "grade"}} {
		before, changed := mustLoad(t, mixed(80), spec), slices.Clone(lines)
		for k, row := range slices.Concat(before.from.sets[Val], before.from.sets[Test]) {
			label := strings.Split(lines[row+1], ",")[6]
			changed[row+1] = fmt.Sprintf("0.5,%d,town %d,same,%d,9,%s,%d", 1e6*k, k, k, label, -k)
		}
		after := mustLoad(t, strings.Join(changed, "\n"), spec)
		if !reflect.DeepEqual(after.Sets[Train], before.Sets[Train]) || !reflect.DeepEqual(after.Encoder(), before.Encoder()) || reflect.DeepEqual(after.Sets[Test], before.Sets[Test]) {
			t.Errorf("%s: the inputs were %v and are %v", spec.Label, before.Features, after.Features)
		}
	}
}

func TestAccountOfAMixedTable(t *testing.T) {
	got := words.All(words.Locale{}, mustLoad(t, mixed(40)+"\n41,1,ely,x,,1,no,3\n42,1,ely,y,,1,no,4\n43,1,Ely,z,,1,no,", Spec{Label: "price", Ignore: "Grade", Folds: 3, Fold: 1}).LoadReport())
	want := []string{
		`Predicting "price" (a quantity) from 3 columns of 42 rows.`,
		"This is a regression because most of its values differ; for classes, set `task: classification`.",
		"Dropped 1 row with no label, starting at row 44.",
		"Held out: 11 rows for testing, and each of 3 folds in turn for validation.",
		`As categories, with a 0/1 input for each value: "town", "label".`,
		`Kept apart, though spelt alike: "Ely" and "ely" in "town".`,
		`Gaps filled with the training rows' median: "u" (6 cells).`,
		`Left out as free text: "note".`,
		`Left out as empty or nearly so: "empty".`,
		"Left out, since it only numbers the rows: \"n\". To keep it, list it under `features`.",
		`Not among the features: "grade".`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestTaskFollowsTheLabel(t *testing.T) {
	for _, c := range []struct {
		values, rows, classes int
		format                string
	}{{20, 60, 20, "%d.5"}, {21, 400, 0, "%d.5"}, {21, 210, 21, "%d"}, {21, 209, 0, "%d"}, {8, 15, 0, "%d"}, {30, 90, 30, "k%d"}} {
		text := tabulate("u,label", c.rows, func(i int) string { return scattered(i) + "," + fmt.Sprintf(c.format, i%c.values) })
		if d := mustLoad(t, text, Spec{}); len(d.Classes) != c.classes {
			t.Errorf("%+v: got %d classes", c, len(d.Classes))
		}
	}
}

func TestAllFaultsAreToldWithAdviceThatMendsThem(t *testing.T) {
	text := tabulate("u,v,children,w,label", 40, func(i int) string {
		row := []string{scattered(i), scattered(i + 1), fmt.Sprint(i % 3), scattered(i + 2), fmt.Sprint(i % 2)}
		if i%20 == 5 {
			row[1], row[2] = "high", "3+"
		}
		return strings.Join(row, ",")
	})
	_, err := load(text, Spec{}, File{})
	if !regexp.MustCompile(`(?s)row 7, column 2.*1 more such cell.*ignore: \[v, children\].*row 7, column 3.*categorical: \[children\]`).MatchString(fmt.Sprint(err)) {
		t.Errorf("got %v", err)
	}
	if d := mustLoad(t, text, Spec{Ignore: "v", Categorical: "children"}); !slices.Contains(d.Features, "children = 0") {
		t.Errorf("got %v", d.Features)
	}
}

func TestSecondFileIsTheTestSet(t *testing.T) {
	build := func(test string) (*Data, error) {
		table, err := ReadTable(File{Path: saved(t, "u,town,label\n1,Ely,a\n3,Rye,b\n8,Ely,a\n9,Ely,b\n"), TestPath: saved(t, test)}, plenty)
		if err != nil {
			return nil, err
		}
		return Spec{Table: table}.Build()
	}
	for _, test := range []string{"label,spare,Town,u\nb,0,Rye,\na,0,Wye,5\n", ",Rye,b\n5,Wye,a\n7,Ely,\n"} {
		d := must(build(test))
		if set := d.Sets[Test]; d.Sets[Train].Len() != 4 || fmt.Sprint(set.X.Row(0), set.X.Row(1), set.X.Row(2), set.Y[:2]) != "[5.5 5] [0 0] [1 0] [1 0]" {
			t.Errorf("%q gives %v", test, set)
		}
	}
	for test, want := range map[string]string{
		"u,town\n1,Ely\n": "sweep predict", "u,label\n1,a\n": "`ignore: [town]`", "u,town,label\nten,Ely,a\n": `row 2, column "u": "ten" is text`, "1,a\n2,b\n": "has 2 columns",
	} {
		if _, err := build(test); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMedian(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := 1; n < 300; n++ {
		values := make([]float64, n)
		for i := range values {
			values[i] = float64(random.IntN(1 + n%50))
		}
		from := source{train: upTo(n), row: func(i int32) []float64 { return values[i:] }}
		if sorted := slices.Sorted(slices.Values(values)); from.medians([]int{0})[0] != (sorted[n/2]+sorted[(n-1)/2])/2 {
			t.Fatalf("got %v for %v", from.medians([]int{0})[0], values)
		}
	}
}

// streamed gives each row's inputs and then its truth, through an encoder that has been saved.
func streamed(t *testing.T, d *Data, text string) (rows [][]float64, account string, err error) {
	var e Encoder
	must(0, json.Unmarshal(must(json.Marshal(d.Encoder())), &e))
	s, err := e.Open(File{Path: saved(t, text)})
	if err != nil {
		return nil, "", err
	}
	defer s.Close()
	for block, err := range s.Blocks() {
		if err != nil {
			return nil, "", err
		}
		for j := range block.Cells {
			rows = append(rows, append(inputsOf(&block.Set, j), block.Truth[j]))
		}
	}
	return rows, strings.Join(s.Account(), "\n"), nil
}

func inputsOf(set *Set, j int) (inputs []float64) {
	for i := range set.X.Rows - 1 {
		inputs = append(inputs, set.X.Row(i)[j])
	}
	return inputs
}

func TestSavedEncoderGivesWhatTrainingSaw(t *testing.T) {
	text := mixed(10_000) // several blocks
	for _, spec := range []Spec{
		{Label: "label", Categorical: "grade", Degree: 3},
		{Label: "price", Features: JoinNames([]string{"town", "log(u)/n", "grade"}), Degree: 2},
	} {
		d := mustLoad(t, text, spec)
		for _, file := range []string{text, strings.SplitN(text, "\n", 2)[1], regexp.MustCompile(`(?m)^(.*),(.*)$`).ReplaceAllString(text, "$2,$1")} {
			rows, _, err := streamed(t, d, file)
			if err != nil || len(rows) != 10_000 {
				t.Fatal(len(rows), err)
			}
			for j, truth := range d.Targets(Test) {
				if got, want := rows[d.from.sets[Test][j]], append(inputsOf(&d.Sets[Test], j), truth); !slices.Equal(got, want) {
					t.Fatalf("got %v, want %v", got, want)
				}
			}
		}
	}
}

func TestNewRows(t *testing.T) {
	table := must(ReadTable(File{Path: saved(t, "label;u;town\nyes;1,5;Ely\nno;3;Rye\nyes;8;Ely\n")}, plenty))
	d := must(Spec{Table: table}.Build())
	for text, want := range map[string]string{
		"town,u\nRye,2\n":                        `^\[\[2 0 1 NaN\]\]`,
		"2,Rye\n":                                `^\[\[2 0 1 NaN\]\].*by position`,
		"u;town\n1,250;Ely\n":                    `^\[\[1.25 1 0 NaN\]\]`,
		"u,town\n1.250,Ely\n0.5,Ely":             `^\[\[1.25 1 0 NaN\]`,
		"u;town\n1.250;Ely\n":                    `row 2, column 1 \(u\): 1.250 is ambiguous`,
		"u,town\n1,Ely\n,\n2,Ely\n,\n":           `^\[\[1 1 0 NaN\] \[3 0 0 NaN\] \[2 1 0 NaN\]\]`,
		"u,town,label\n?,Wye,YES\n1,Ely,maybe\n": `(?s)^\[\[3 0 0 1\] \[1 1 0 NaN\]\].*"u" \(1 cell\).*such as "Wye".*such as "maybe"`,
		"u,twon\n1,Ely\n":                        `(?s)no column "town".*"twon"`,
		"u,town\nten,Ely\n":                      `row 2, column 1 \(u\): "ten" is text`,
		"1,2,3,4\n5,3,1,1\n":                     "does not name them",
	} {
		rows, account, err := streamed(t, d, text)
		if got := fmt.Sprint(rows, account, err); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%q: got %s", text, got)
		}
	}
	d = must(Spec{Table: table, Features: "u"}.Build())
	if rows, _, err := streamed(t, d, "u\n4\n\n5\n"); fmt.Sprint(rows) != "[[4 NaN] [3 NaN] [5 NaN]]" {
		t.Errorf("a single column gives %v, %v", rows, err)
	}
}

func TestDamagedEncoderIsRefused(t *testing.T) {
	text := string(must(json.Marshal(mustLoad(t, mixed(40), Spec{Label: "label", Degree: 2}).Encoder())))
	for _, damage := range [][2]string{{`"median"`, `"m"`}, {`"scale"`, `"s"`}, {`"classes"`, `"c"`}, {`"width"`, `"w"`}, {`["u"]`, `["town"]`}, {`["u","u"]`, `[]`}, {`"position":2`, `"position":99`}} {
		var e Encoder
		must(0, json.Unmarshal([]byte(strings.Replace(text, damage[0], damage[1], 1)), &e))
		if e.Check() == nil {
			t.Errorf("accepted %s for %s", damage[1], damage[0])
		}
	}
}

func TestOccasionalRemarksAreNoCategories(t *testing.T) {
	text := tabulate("u,note,label", 24, func(i int) string { return fmt.Sprintf("%s,%s,%d", scattered(i), map[int]string{1: "wet"}[i%6], i%2) })
	if left, kept := mustLoad(t, text, Spec{}), mustLoad(t, text, Spec{Features: "note"}); !slices.Equal(left.File.Unfilled, []string{"note"}) || len(kept.Features) != 2 {
		t.Errorf("got %v, and %v on request", left.Features, kept.Features)
	}
}
