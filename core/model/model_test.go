package model_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/model"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/testkit"
)

// save writes a file, and returns its path.
func save(t *testing.T, contents string) string {
	path := filepath.Join(t.TempDir(), "file.csv")
	testkit.Must(0, os.WriteFile(path, []byte(contents), 0o666))
	return path
}

// table has a header, and 60 rows of a format that takes a number from 0 to 99 and then one of some texts.
func table(header, format string, texts ...string) string {
	random := rand.New(rand.NewPCG(1, 1))
	text := header + "\n"
	for i := range 60 {
		text += fmt.Sprintf(format+"\n", random.IntN(100), texts[i%len(texts)])
	}
	return strings.TrimLeft(text, "\n")
}

// train returns the model.json of a short run on a table, and the run's result.
func train(t *testing.T, table, settings string) (string, *run.Result) {
	e := testkit.Train(t, fmt.Sprintf("base: {dataset: %q, optimizer: adam, iterations: 30, %s}", save(t, table), settings))
	r := &e.Runs[0]
	result := testkit.Must(e.Batch.Result(t.Context(), r))
	return string(testkit.Must(model.Encode(kernel.Best(), r, result, testkit.Must(e.Batch.Data(r))))), result
}

// predict returns the CSV and then the notes; or the error.
func predict(t *testing.T, modelJSON, table string) string {
	m, err := model.Read(save(t, modelJSON))
	if err != nil {
		return err.Error()
	}
	var out strings.Builder
	summary, err := m.Predict(t.Context(), tabular.File{Path: save(t, table)}, &out)
	if err != nil {
		return err.Error()
	}
	return out.String() + strings.Join(summary.Notes, "\n")
}

func wantMatch(t *testing.T, got, pattern string) {
	t.Helper()
	if !regexp.MustCompile("(?s)" + pattern).MatchString(got) {
		t.Errorf("want %s in\n%s", pattern, got)
	}
}

// withIdentityNetwork gives a model of one numeric input a network that outputs that number, as it was read.
// The model must have been trained with identitySettings.
func withIdentityNetwork(modelJSON string) string {
	before, _, _ := strings.Cut(modelJSON, `"params"`)
	return before + `"params": {"W1": [[1]], "b1": [0]}}`
}

const identitySettings = "task: regression, standardize: false, hidden: 0, "

func TestNumbersAreReadAsInTraining(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ header, format, settings, table, want string }{
		{"x;y", "%d,5;%s", "", "x\n1,5\n2,250\n", `"1,5",1.5\n"2,250",2.25\n`},
		{"x,y", "%d%%,%s", "", "x\n45%\n20.5\n", `45%,45\n20.5,20.5\n`},
		{"x,y", "%d,%s", "", "x\n45%\n", `row 2, column 1 \(x\): 45% is in %, and the training`},
		{"x,y", `"$1,0%02d.50",%s`, "", "x\n\"$1,040\"\n(3)\n", `"\$1,040",1040\n\(3\),-3\n`},
		{"x,y", "$%d,%s", "", "x\n€4\n", `€4 is in €`},
		{"x,y", "%d,%s", "", "x,y\n\"1,040\",1\n", `1,040 is ambiguous`},
		{"x,y", "%d,%s", "", "x,y\n\"1,040\",1\n2.5,1\n", `"1,040",1,1040\n`},
		{"x,y", "7.%02d,%s", "gaps: [-200]", "x\n-200.0\n", `-200.0,7\.\d+\n.*median: "x" \(1 cell\)`},
		{"x,y", "%d,%s", "gaps: []", "x\n1\nNA\n", `row 3.*"NA" is text`},
	} {
		saved, _ := train(t, table(c.header, c.format, "1", "2", "4"), identitySettings+c.settings)
		wantMatch(t, predict(t, withIdentityNetwork(saved), c.table), c.want)
	}
}

func TestNoCellOrRowIsShiftedOrDropped(t *testing.T) {
	t.Parallel()
	named, _ := train(t, table("id,age,height,label", "p%[1]d,%[1]d,%s", "170,a", "180,b"), "ignore: [id]")
	wantMatch(t, predict(t, named, "age,height\n30,170,5\n"), `row 2: 3 cells where the table has 2 columns`)
	wantMatch(t, predict(t, named, "age,height\n,\n-,NA\n1,170\nTotal,170\n"), `row 5, column 1 \(age\): "Total"`)
	wantMatch(t, predict(t, named, "age,height\n,\n-,NA\n1,170\n"), `\n,,[ab],[^\n]*\n'-,NA,[ab],[^\n]*\n1,170,`)

	bare, _ := train(t, table("", "%[1]d,1%[1]d,%s", "5,a", "9,b"), "")
	wantMatch(t, predict(t, bare, "0,1,2\n4,4,9\n"), `p_b\n0,1,2,[ab],[^\n]*\n4,4,9,`)
	wantMatch(t, predict(t, bare, ",,2\n4,4,9\n"), `p_b\n,,2,[ab],[^\n]*\n4,4,9,`)

	labelFirst, _ := train(t, table("label,u,v", "%d.5,%s", "1,2", "3,7", "4,4"), "")
	wantMatch(t, predict(t, labelFirst, "50,1,\n60,3,\n"), `could be an empty last cell`)

	oneText, _ := train(t, table("colour,label", "%[2]s", "dark red,a", "light blue,b"), "learning_rate: 0.1")
	wantMatch(t, predict(t, oneText, "colour\ndark red\nlight blue\n"), `\ndark red,a,[^\n]*\nlight blue,b,[^\n]*\n$`)
}

func TestRowNamesAreTakenOnlyIfTrainingHadThem(t *testing.T) {
	t.Parallel()
	fromR := "x,y\n"
	for i := range 30 {
		fromR += fmt.Sprintf("row%d,%d,%d.5\n", i, i*i%17, i%7)
	}
	saved, _ := train(t, fromR, identitySettings)
	saved = withIdentityNetwork(saved)
	wantMatch(t, predict(t, saved, "x,y\nfirst,3,1\n"), `first,3,1,3\n`)
	wantMatch(t, predict(t, strings.Replace(saved, `,"row_names":true`, "", 1), "x,y\nfirst,3,1\n"), `first,3,1,3\n`)
}

func TestCategoriesMatchAsLabelsDo(t *testing.T) {
	t.Parallel()
	saved, _ := train(t, table("x,member,plan,label", "%d,%s", "True,Gold,yes", "False,Basic,no", "True,Basic,no"), "")
	lines := strings.Split(predict(t, saved, "x,member,plan,label\n1,True,Gold,yes\n1,TRUE,gold,YES\n1,1,Gould,yess\n"), "\n")
	_, exact, _ := strings.Cut(lines[1], "yes,")
	_, respelled, _ := strings.Cut(lines[2], "YES,")
	if exact == "" || respelled != exact {
		t.Errorf("got %q", lines)
	}
	wantMatch(t, strings.Join(lines, "\n"), `another spelling: "member" \(such as "TRUE" for "True"\), "plan".*`+
		`all zeros: "member" \(1 cell, such as "1"\), "plan".*`+
		`Did you mean "Gold" for "Gould" in "plan", "yes" for "yess" in "label"\?`)
}

func TestCategoriesThatAreNumbersAreReadAsInTraining(t *testing.T) {
	t.Parallel()
	saved, _ := train(t, table("x,size,label", "%d,%s", "1,a", `"1,000",b`, `"2,500,000",b`), "categorical: [size]")
	lines := strings.Split(predict(t, saved, "x,size\n5,\"1,000\"\n5,1000\n"), "\n")
	if strings.TrimPrefix(lines[1], `5,"1,000"`) != strings.TrimPrefix(lines[2], "5,1000") {
		t.Errorf("got %q", lines)
	}
}

// Earlier releases took 20% for a word, and wrote the code 01234 as a number.
func TestCategoriesThatAreNowReadOtherwiseStillMatch(t *testing.T) {
	t.Parallel()
	const saved = `{"format": 1, "settings": {"activation": "tanh"}, "params": {"W1": [[1, 2]], "b1": [0]}, "encoder": {
		"columns": [{"name": "c", "position": 1, "categories": ["1234", "20%"]}], "terms": [],
		"label": {"name": "y", "position": 2, "mean": 0, "scale": 1}, "width": 2}}`
	wantMatch(t, predict(t, saved, "c\n01234\n 20%\n"), `^c,prediction\n01234,1\n20%,2\n$`)
}

func TestATableInUTF8IsReadAsThat(t *testing.T) {
	t.Parallel()
	toLatin := func(text string) string { return testkit.Must(charmap.Windows1252.NewEncoder().String(text)) }
	saved, _ := train(t, toLatin(table("x,city,label", "%d,%s", "Zürich,a", "Bern,b")), "encoding: windows-1252")
	late := "x,city\n" + strings.Repeat("1,Bern\n", 20_000) + "1,Zürich\n"
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	testkit.Must(packer.Write([]byte(late)))
	testkit.Must(0, packer.Close())
	want := predict(t, saved, toLatin(late)) + "The table was read as UTF-8, though the training file was in windows-1252."
	for _, file := range []string{late, packed.String()} {
		if got := predict(t, saved, file); got != want || !strings.Contains(got, "1,Zürich,") {
			t.Errorf("it ends in %s", got[max(0, len(got)-300):])
		}
	}

	// The bytes of 女 in GBK are those of Ů in UTF-8.
	toGBK := func(text string) string { return testkit.Must(simplifiedchinese.GBK.NewEncoder().String(text)) }
	saved, _ = train(t, toGBK(table("x,sex,label", "%d,%s", "女,a", "男,b")), "encoding: gbk")
	wantMatch(t, predict(t, saved, toGBK("x,sex\n1,女\n")), `\n1,女,[^\n]*\n$`)
}

func TestRowsFarOutsideTheTrainingRangeAreNamed(t *testing.T) {
	t.Parallel()
	training := "area,rooms,price\n" + strings.Repeat("100,1,3.5\n200,5,4.5\n", 20)
	saved, _ := train(t, training, "task: regression, standardize: false")
	wantMatch(t, predict(t, saved, "area,rooms\n50,1\n250,\n"), `median: "rooms" \(1 cell\)\.$`)
	wantMatch(t, predict(t, saved, "area,rooms\n100,1\n251,99\n150,-2\n"+strings.Repeat("49,1\n", 5)),
		`rows: row 3 \("area" is 251, against 100 to 200\), row 4 \("rooms" is -2, against 1 to 5\), row 5.* and 2 more\.$`)
}

func TestTheFormatIs2OnlyWhere1WouldMislead(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		cells, settings string
		want            int
	}{
		{"%d,%s", "positive: a", 1},
		{"%d,%s", "threshold: 0.3", 2},
		{"%d,%s", "precision: float32", 2},
		{"%d,%s", "gaps: []", 2},
		{"%d%%,%s", "", 2},
	} {
		saved, _ := train(t, table("x,label", c.cells, "a", "b"), c.settings)
		wantMatch(t, saved[:20], fmt.Sprintf(`"format": %d,`, c.want))
	}
}

func TestPredictRepeatsTheScoresOfTheRun(t *testing.T) {
	t.Parallel()
	classes := table("x,label", "%d,%s", "a", "b", "b")
	quantities := table("x,label", "%d,%s", "1.5", "2.25", "7")
	for _, precision := range kernel.PrecisionNames {
		for settings, rows := range map[string]string{
			"threshold: 0.4, batch_norm: true": classes,
			"threshold: 0.6, positive: b":      classes,
			"task: regression":                 quantities,
		} {
			path := save(t, rows)
			saved, result := train(t, rows, fmt.Sprintf("%s, init: he, precision: %s, test_dataset: %q", settings, precision, path))
			m := testkit.Must(model.Read(save(t, saved)))
			summary := testkit.Must(m.Predict(t.Context(), tabular.File{Path: path}, new(bytes.Buffer)))
			scores := append(summary.PositiveScores, summary.Score)
			if isClassifier := summary.Score.Metric == run.Accuracy.On(dataset.Test); isClassifier != (len(scores) == 4) {
				t.Errorf("%s: got %d scores", settings, len(scores))
			}
			for _, score := range scores {
				tolerance := 0.0
				if score.Metric == run.RMSE.On(dataset.Test) {
					tolerance = 1e-12 // it is summed in another order
				}
				if want := result.Get(score.Metric); math.Abs(score.Value-want) > tolerance {
					t.Errorf("%s, %s: %s is %v, want %v", settings, precision, score.Metric.Name, score.Value, want)
				}
			}
		}
	}
}

// withoutEachKey calls check with each JSON text that lacks one member of some object in a value, however deep.
func withoutEachKey(value json.RawMessage, check func(key string, damaged json.RawMessage)) {
	var object map[string]json.RawMessage
	var list []json.RawMessage
	if json.Unmarshal(value, &object) == nil {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			member := object[key]
			delete(object, key)
			check(key, testkit.Must(json.Marshal(object)))
			withoutEachKey(member, func(inner string, damaged json.RawMessage) {
				object[key] = damaged
				check(key+"."+inner, testkit.Must(json.Marshal(object)))
			})
			object[key] = member
		}
	} else if json.Unmarshal(value, &list) == nil {
		for i, item := range list {
			withoutEachKey(item, func(inner string, damaged json.RawMessage) {
				list[i] = damaged
				check(inner, testkit.Must(json.Marshal(list)))
			})
			list[i] = item
		}
	}
}

func TestAModelThatLacksAKeyIsRefusedOrPredictsTheSame(t *testing.T) {
	t.Parallel()
	classes := table("x,kind,label", "%d,%s", "p,a", "q,b", "p,b", "q,b")
	for settings, rows := range map[string]string{
		"batch_norm: true, hidden: 1, degree: 2":         classes,
		"threshold: 0.4, precision: float32, gaps: [50]": classes,
		"task: regression, hidden: [2, 1], init: xavier": table("x,kind,label", "%d,%s", "p,1.5", "q,7"),
	} {
		saved, _ := train(t, rows, settings)
		modelPath, tablePath := save(t, saved), save(t, "x,kind\n3,p\n50,q\n,q\n")
		predictions := func() (string, error) {
			m, err := model.Read(modelPath)
			if err != nil {
				return "", err
			}
			var out strings.Builder
			testkit.Must(m.Predict(t.Context(), tabular.File{Path: tablePath}, &out))
			return out.String(), nil
		}
		want := testkit.Must(predictions())
		refusals := 0
		withoutEachKey([]byte(saved), func(key string, damaged json.RawMessage) {
			testkit.Must(0, os.WriteFile(modelPath, damaged, 0o666))
			if got, err := predictions(); err != nil {
				refusals++
			} else if got != want {
				t.Errorf("%s: without %s it predicts\n%s\nand not\n%s", settings, key, got, want)
			}
		})
		if refusals < 20 {
			t.Errorf("%s: only %d refusals", settings, refusals)
		}
	}
}
