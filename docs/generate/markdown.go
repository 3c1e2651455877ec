package main

import (
	"fmt"
	"strings"
)

// A markdown is a page being written.
type markdown struct{ strings.Builder }

func (m *markdown) printf(format string, arguments ...any) { fmt.Fprintf(m, format, arguments...) }

// heading starts a section.
func (m *markdown) heading(text string) { m.printf("\n## %s\n", text) }

// tableHeader starts a table with these columns.
func (m *markdown) tableHeader(columns ...string) {
	m.WriteString("\n")
	m.row(columns...)
	m.WriteString(strings.Repeat("|---", len(columns)) + "|\n")
}

// row adds a row to the table.
func (m *markdown) row(cells ...string) { m.printf("| %s |\n", strings.Join(cells, " | ")) }

// code puts each name in backticks, with commas between them.
func code(names ...string) string { return "`" + strings.Join(names, "`, `") + "`" }
