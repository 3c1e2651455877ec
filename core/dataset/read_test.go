package dataset

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/sweep/sweep/core/kernel"
)

const clean = `hours,sleep,label
1.5,7.25,échec
2,6.5,échec
0.5,-1.125,échec
3.5,8,échec
6,7.5,pass
7.25,5,pass
8,6.75,pass
5.5,9,pass
`

const plenty = 1 << 30 // bytes of memory

func readTable(f File, file *strings.Reader, size, memory int) (*Table, error) {
	source, err := openRows(f, file, size, MaxFileBytes, nil)
	if err != nil {
		return nil, err
	}
	return newTable(source, memory)
}

func load(text string, spec Spec, f File) (*Data, error) {
	f.Path = "f.csv"
	table, err := readTable(f, strings.NewReader(text), len(text), plenty)
	if err != nil {
		return nil, err
	}
	spec.Table, spec.Standardize, spec.TestFraction, spec.Seed = table, true, 0.25, 1
	return spec.Build()
}

func replace(pattern, with string) string {
	return regexp.MustCompile("(?m)"+pattern).ReplaceAllString(clean, with)
}

func numbered(header string, number func(row int) int) string {
	lines := strings.Split(strings.TrimSpace(clean), "\n")
	for i := range lines {
		lines[i] = map[bool]string{true: header, false: strconv.Itoa(number(i))}[i == 0] + "," + lines[i]
	}
	return strings.Join(lines, "\n")
}

func encoded(text string, err error) string {
	if err != nil {
		panic(err)
	}
	return text
}

var (
	semicolons = strings.ReplaceAll(clean, ",", ";")
	body       = strings.SplitN(clean, "\n", 2)[1]
	twoHeaders = "hours,sleep,result\nh,h/day,word\n" + body
	latin      = encoded(charmap.Windows1252.NewEncoder().String(clean))
)

var sameAsClean = map[string]string{
	"runs of spaces":             strings.ReplaceAll(replace(`^.`, "  $0"), ",", " \t "),
	"spaces, then a tab":         replace(`^(.*),(.*),(.*)$`, "$1  $2\t\"$3\""),
	"spaces, decimal commas":     strings.NewReplacer(",", " ", ".", ",").Replace(clean),
	"doubled tabs":               strings.Replace(strings.ReplaceAll(clean, ",", "\t"), "8\t", "8\t\t", 2),
	"title over spaces":          "Results of the exam in June\n" + strings.ReplaceAll(clean, ",", " "),
	"savetxt":                    "# " + strings.ReplaceAll(clean, ",", " "),
	"savetxt with commas":        "# " + clean,
	"R's index":                  strings.ReplaceAll(numbered("", func(row int) int { return row * 5 % 11 })[1:], ",", " "),
	"gzip":                       gzipped(clean),
	"ARFF":                       "% Exams\n@RELATION r\n@attribute 'hours a day' real\n@attribute sleep real\n@attribute label{pass,échec}\n@data\n%\n" + strings.ReplaceAll(body, "pass", " 'pass'"),
	"semicolons":                 semicolons,
	"tabs":                       strings.ReplaceAll(clean, ",", "\t"),
	"decimal commas":             strings.ReplaceAll(semicolons, ".", ","),
	"quoted decimal commas":      replace(`(-?\d+)\.(\d+)`, `"$1,$2"`),
	"decimal commas, no header":  strings.NewReplacer(",", ";", ".", ",").Replace(body),
	"BOM":                        "\ufeff" + clean,
	"UTF-16":                     encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
	"CRLF":                       strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":                         strings.ReplaceAll(clean, "\n", "\r"),
	"no last newline":            strings.TrimSpace(clean),
	"quoted":                     replace(`[^,\n]+`, `"$0"`),
	"spaces":                     replace(`[^,\n]+`, " $0\u00a0"),
	"spaces before quotes":       replace(`[^,\n]+`, ` "$0"`),
	"empty rows":                 replace(`\n`, "\n\n,,\n"),
	"trailing delimiters":        replace(`\n`, ",,\n"),
	"empty first column":         replace(`^.`, ",$0"),
	"title":                      "Results, 2026\n\n" + clean,
	"padded title":               "Exam results,,\n,,\n" + clean,
	"sep line":                   "sep=;\n" + semicolons,
	"title as wide as the table": "Results, June, 2026 cohort\n" + clean,
	"units":                      "hours,sleep,label\nh,h/day,word\n" + body,
	"units of some columns":      "hours,sleep,result\n(h),(h),\n" + body,
	"groups above the header":    "Measured,,Outcome\nhours,sleep,result\n" + body,
	"class named as the column":  "hours,sleep,pass\n" + body,
	"spaces after quotes":        replace(`[^,\n]+`, ` "$0"  `),
	"years as names":             "2019,2020,result\n" + body,
	"long header":                strings.Repeat("h", 600<<10) + clean,
	"no header":                  body,
	"title, no header":           "Exam results\n" + body,
	"pandas' numbers as header":  "0,1,label\n" + body,
	"label first":                replace(`^(.*),(.*)$`, "$2,$1"),
	"label first, no header":     strings.SplitN(replace(`^(.*),(.*)$`, "$2,$1"), "\n", 2)[1],
	"label spellings":            strings.Replace(strings.Replace(clean, "pass", " ｐass", 1), "échec", "e\u0301chec.", 1),
	"full-width digits":          strings.ReplaceAll(clean, "7.25", "７．２５"),
	"dashes for units":           "hours,sleep,label\n-,-,-\n" + body,
	"true minus":                 strings.ReplaceAll(clean, "-", "−"),
	"exponents":                  strings.ReplaceAll(clean, "7.25", "725E-2"),
	"pandas index":               numbered("", func(row int) int { return row - 1 }),
	"shuffled pandas index":      numbered("Unnamed: 0", func(row int) int { return row * 5 % 11 }),
	"Id column":                  numbered("Id", func(row int) int { return 100 + row }),
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want, err := load(clean, Spec{}, File{})
	if err != nil {
		t.Fatal(err)
	}
	check := func(name, text string, spec Spec, f File) {
		got, err := load(text, spec, f)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if !reflect.DeepEqual([]Set{got.Sets[Train], got.Sets[Test]}, []Set{want.Sets[Train], want.Sets[Test]}) || !slices.Equal(got.Classes, []string{"pass", "échec"}) {
			t.Errorf("%s: read %v as %v", name, got.Features, got.Classes)
		} else if counted := strings.Contains(name, "index") || strings.Contains(name, "Id"); counted != (got.File.Counters != nil) {
			t.Errorf("%s: left out %v", name, got.File.Counters)
		}
	}
	for name, text := range sameAsClean {
		check(name, text, Spec{}, File{})
	}
	check("named encoding", latin, Spec{}, File{Encoding: "windows-1252"})
	check("named delimiter", strings.ReplaceAll(clean, ",", "、"), Spec{}, File{Delimiter: "、"})
	check("runs of spaces", strings.ReplaceAll(replace(`^.`, "  $0"), ",", " \t "), Spec{}, File{Delimiter: "whitespace"})
	check("named header", twoHeaders, Spec{}, File{Header: "1"})
	check("named header under a title", twoHeaders, Spec{}, File{Header: "2"})
	check("header of numbers", "7,3,result\n"+body, Spec{}, File{Header: "1"})
	check("no header, by the setting", body, Spec{}, File{Header: "false"})
	check("merged letter case", strings.Replace(clean, "pass", "PASS", 1), Spec{MergeLabels: MergeAlways}, File{})
	check("dropped rows", clean+"1,,pass\nNA,2,pass\n3,4,\n", Spec{Missing: DropGaps}, File{})
	check("named label", strings.Replace(sameAsClean["label first"], "label", "result", 1), Spec{Label: "Result"}, File{})
	check("chosen features", replace(`^.`, "some text,$0"), Spec{Features: JoinNames([]string{"hours", "sleep"})}, File{})
}

var refusals = []struct {
	text string
	spec Spec
	want string
}{
	{clean + "1,,pass\n", Spec{Missing: RefuseGaps}, `row 10, column 2 \(sleep\): the cell is empty\n.*missing: fill`},
	{clean + "1,NA,pass\n", Spec{Missing: RefuseGaps}, `row 10, column 2 \(sleep\): "NA" marks a missing value`},
	{clean + "1,lots,pass\n", Spec{}, `row 10, column 2 \(sleep\): "lots" is text`},
	{strings.Replace(body, "7.25", "7.2o", 1), Spec{}, `row 1, column 2 \(x2\): "7.2o" is text`},
	{"hours,sleep,label\n1h,8h,pass\n" + body, Spec{}, `row 2, column 1 \(hours\): "1h" is text`},
	{"a,b,label\n1h,8h,1\n2,7,0\n4,5,1\n3,9,0\n", Spec{}, `row 2, column 1 \(a\): "1h" is text`},
	{clean + "1,pass\n", Spec{}, "row 10: 2 cells where the table has 3 columns"},
	{strings.Replace(clean, "7.25", "7,25", 1), Spec{}, "row 2: 4 cells where the table has 3 columns"},
	{strings.Replace(clean, "6,7.5,", `6,7.5,"`, 1), Spec{}, "row 6, column 3: a quotation mark opens here"},
	{clean + `"1,234",2,pass`, Spec{}, `row 10, column 1 \(hours\): 1,234 is ambiguous`},
	{"a;b;label\n1,5;1.234;x\n2,5;2.345;y\n", Spec{}, `row 2, column 2 \(b\): 1.234 is ambiguous`},
	{strings.ReplaceAll(clean, "échec", "pass"), Spec{}, `column 3 \(label\): the label has one class only`},
	{"u,label\n1,a\n2,b\n5,c\n", Spec{}, "looks like an ID"},
	{clean, Spec{Label: "lable"}, `no column "lable"\n.*did you mean "label"`},
	{clean, Spec{Features: "huors"}, `no column "huors"\n.*did you mean "hours"`},
	{clean, Spec{Features: "hours*label"}, "cannot be a feature too"},
	{clean, Spec{Features: "log(sleep)"}, `row 4: the feature "log\(sleep\)" is not a finite number`},
	{clean + "inf,1,pass\n", Spec{}, `row 10, column 1 \(hours\): .*not a finite number`},
	{latin, Spec{}, `row 2, column 3 \(label\): these bytes are not text(?s:.*)encoding: windows-1252`},
	{encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(clean)), Spec{}, "utf-16le"},
	{"PK\x03\x04\x14\x00", Spec{}, "save it as CSV"},
	{"a,a,label\n" + body, Spec{}, `row 1, column 2: column 1 is named "a" too`},
	{strings.ReplaceAll(clean, ",", ":"), Spec{}, "one column only"},
	{clean + "1,pass\n1,2,pass\n1,2,3,4\n", Spec{}, "row 10: 2 cells.*see also row 12"},
	{replace(`^[\d.]+`, "$0 h"), Spec{}, `row 2, column 1 \(hours\): "1.5 h" is text.*7 more`},
	{gzipped(clean)[:60], Spec{}, "cut short"},
	{"@relation r\n@attribute a real\n@data\n{0 1}\n", Spec{}, "sparse ARFF"},
	{"hours,sleep,label\n", Spec{}, "no rows of data"},
	{"\n", Spec{}, "is empty"},
	{strings.Replace(body, "1.5,7.25", "<2,7.2o", 1), Spec{}, `row 1, column 1 \(x1\): "<2" is text`},
	{strings.Replace(body, "1.5,7.25", "NA,NA", 1), Spec{Missing: RefuseGaps}, `row 1, column 1 \(x1\): "NA" marks`},
	{twoHeaders, Spec{}, "row 1 .* or in row 2 (?s:.*)`header: 1` or `header: 2`"},
	{"0,1,2\n1,0,1\n2,2,2\n0,3,1\n", Spec{}, "could be the columns' names or a row of data"},
	{strings.Replace(replace(`^.*,é`, `"$0`), `"`, "", 3), Spec{}, "row 5, column 1: a quotation mark opens here"},
	{strings.Replace(clean, "pass", `"`, 2), Spec{}, "row 6, column 3: a quotation mark opens here"},
	{"u,note,label\n1,\"two\nlines\",a\n\n2,x,b\n,y,a\n", Spec{Features: "u", Missing: RefuseGaps}, `row 5, column 1 \(u\): the cell is empty`},
	{strings.Replace(clean, "pass", "Pass", 1), Spec{}, `"Pass" \(1 row\), "pass" \(3 rows\) differ(?s:.*)merge_labels`},
	{"class,age,survived\n1,30,0\n2,41,1\n1,25,1\n2,33,0\n", Spec{}, "`label: class` or `label: survived`"},
	{"0,5,0\n1,9,0\n0,7,0\n1,3,0\n", Spec{}, "one class only(?s:.*)`label: 1`"},
	{"Id,label\n1,a\n2,a\n3,b\n4,b\n", Spec{}, "no column to use"},
}

func TestRefusalsNameThePlaceAndTheMend(t *testing.T) {
	for _, c := range refusals {
		if _, err := load(c.text, c.spec, File{}); err == nil || !regexp.MustCompile(c.want).MatchString(err.Error()) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}

func TestOversizedFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.csv")
	if os.WriteFile(path, nil, 0o666) != nil || os.Truncate(path, MaxFileBytes+1) != nil {
		t.Fatal("cannot make a sparse file")
	}
	if _, err := ReadTable(File{Path: path}, plenty); err == nil || !strings.Contains(err.Error(), "limit of 1,024 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestScalingAndClassOrder(t *testing.T) {
	text := "constant,x,label\n"
	for i := range 30 {
		text += fmt.Sprintf("0.1,%d,%d\n", i*i, []int{10, 9, -1}[i%3])
	}
	d, err := load(text, Spec{}, File{})
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(d.Classes, []string{"-1", "9", "10"}) || d.Sets[Test].Len() != 8 || kernel.Norm(d.Sets[Train].X.Row(0), d.Sets[Test].X.Row(0)) != 0 {
		t.Errorf("classes %v, %d test rows, constant column %v", d.Classes, d.Sets[Test].Len(), d.Sets[Train].X.Row(0))
	}
	x := d.Sets[Train].X.PaddedRow(1)
	if mean, squares := kernel.Best().Dot(x, d.Sets[Train].Ones()), kernel.Best().Dot(x, x); math.Abs(mean) > 1e-13 || math.Abs(squares-22) > 1e-13 {
		t.Errorf("the 22 training rows have sum %g and squares %g", mean, squares)
	}
}

func TestNumbersAreRoundedAsStrconvRoundsThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	texts := []string{"9007199254740993", "9007199254740993.0", "9007199254740993.001", "0.000000000000000000000000001", "-0.0", "18446744073709551616"}
	for range 200_000 {
		texts = append(texts, strconv.FormatFloat(random.NormFloat64()*math.Pow10(random.IntN(30)-15), 'f', random.IntN(30)-1, 64))
	}
	for _, text := range texts {
		want, _ := strconv.ParseFloat(text, 64)
		if got, _, ok := parseNumber(text); !ok || math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%s was read as %v", text, got)
		}
	}
}

func TestLibraryReadsAFileOnce(t *testing.T) {
	path, library := filepath.Join(t.TempDir(), "d.csv"), new(Cache)
	if err := os.WriteFile(path, []byte(clean), 0o666); err != nil {
		t.Fatal(err)
	}
	first, _ := library.Table(File{Path: path}, plenty)
	os.Remove(path)
	if second, err := library.Table(File{Path: path}, plenty); err != nil || second != first {
		t.Errorf("the second request gave %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range sameAsClean {
		f.Add(text[max(0, len(text)-1000):])
	}
	for _, c := range refusals {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := load(text, Spec{Missing: Gaps(len(text) % 3)}, File{})
		if err != nil {
			return
		}
		if !kernel.Best().AllFinite(d.Sets[Train].X.Data) || !kernel.Best().AllFinite(d.Sets[Test].X.Data) || len(d.Classes) < 2 || slices.Contains(d.Classes, "") {
			t.Errorf("accepted %v with classes %q", d.Sets[Train].X.Data, d.Classes)
		}
	})
}
