package main

import "github.com/sweep/sweep/report/diagnose"

// diagnosesPage returns diagnoses.md.
func diagnosesPage() string {
	var out markdown
	out.printf("# Diagnoses\n\n"+
		"sweep examines up to %d repeats of each configuration. The terminal and the top of the page give each diagnosis\n"+
		"once, with its evidence and the settings to try; the page's table gives them for each configuration.\n",
		diagnose.MaxExamined)
	out.tableHeader("Diagnosis", "When", "Of")
	for _, symptom := range diagnose.Symptoms {
		runs := "any run"
		if symptom.Tasks != 0 {
			runs = symptom.Tasks.String()
		}
		if symptom.OfData {
			runs += ", on a file"
		}
		out.row(string(symptom.Name), string(symptom.When), runs)
	}
	return out.String()
}
