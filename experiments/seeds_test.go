package experiments_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/experiment"
)

var draws = flag.Int("draws", 10, "how many draws of fresh seeds each general claim is tried on")

// aboutTheDataOnShow matches a claim that says, with the word "here", that it describes only its own runs.
var aboutTheDataOnShow = regexp.MustCompile(`\b[Hh]ere\b`)

// seedStride is added to every seed for each draw. The manifests' own seeds are all below it.
const seedStride = 1000

func TestGeneralClaimsHoldOnNineOfTenFreshSeeds(t *testing.T) {
	testkit.OnlyInCI(t)
	t.Parallel()
	checkGeneralClaims(t, *draws)
}

func TestGeneralClaimsHoldOnOneFreshSeed(t *testing.T) {
	t.Parallel()
	checkGeneralClaims(t, 1)
}

// checkGeneralClaims repeats each lesson with new data and new weights. A claim may fail in a tenth of the draws.
func checkGeneralClaims(t *testing.T, draws int) {
	for _, file := range testkit.Must(filepath.Glob("*.yaml")) {
		if file == "course_numbers.yaml" { // it reproduces a notebook's output, seeds and all
			continue
		}
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			lesson := testkit.Must(testkit.Loader().Parse(file, testkit.Must(os.ReadFile(file))))
			lesson.Claims = lists.Filter(lesson.Claims, isGeneral)
			failures := make([][]string, len(lesson.Claims)) // what was measured in each draw that failed
			for range draws {
				shiftSeeds(lesson)
				for i, verdict := range judge(t, lesson) {
					if !verdict.Holds {
						failures[i] = append(failures[i], verdict.Measured)
					}
				}
			}
			for i, claim := range lesson.Claims {
				report := t.Logf
				if len(failures[i]) > draws/10 {
					report = t.Errorf
				}
				if len(failures[i]) > 0 {
					report("%q fails in %d of %d draws: %q", claim.Text, len(failures[i]), draws, failures[i])
				}
			}
		})
	}
}

func isGeneral(claim manifest.Claim) bool { return !aboutTheDataOnShow.MatchString(claim.Text) }

// shiftSeeds gives every run the next draw's seed and data seed.
func shiftSeeds(lesson *manifest.Manifest) {
	for i := range lesson.Runs {
		r := &lesson.Runs[i]
		r.Seed += seedStride
		r.DataSeed += seedStride
		r.ComputeID()
	}
}

// judge trains only the runs that the lesson's claims are about, and returns the verdicts.
func judge(t *testing.T, lesson *manifest.Manifest) []experiment.Verdict {
	b := testkit.Batch(t)
	b.Plan(lesson.Runs)
	var jobs []*batch.Job
	for i := range lesson.Runs {
		r := &lesson.Runs[i]
		isNeeded := slices.ContainsFunc(lesson.Claims, func(claim manifest.Claim) bool { return isAbout(claim, r) })
		if isNeeded && !slices.Contains(jobs, b.Job(r)) {
			jobs = append(jobs, b.Job(r))
		}
	}
	if err := b.Train(t.Context(), jobs, func(*batch.Job) {}); err != nil {
		t.Fatal(err)
	}
	return experiment.New(lesson, b).Verdicts(words.Locale{})
}

func isAbout(claim manifest.Claim, r *run.Run) bool {
	return claim.Where.Matches(r) ||
		claim.Above != nil && claim.Above.Matches(r) ||
		claim.Below != nil && claim.Below.Matches(r)
}
