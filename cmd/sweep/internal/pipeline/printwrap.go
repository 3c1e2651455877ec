package pipeline

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"
)

// printWrapped prints lines of prose. On a terminal it wraps them to the window's width.
// A pipe or a file gets each line whole, so that scripts can search it.
func printWrapped(w io.Writer, text string) {
	width := terminalWidth(w)
	for _, line := range strings.Split(text, "\n") {
		if width > 0 {
			line = wrap(line, width)
		}
		fmt.Fprintln(w, line)
	}
}

// terminalWidth is the number of columns of the terminal that w writes to, or 0 if it is none.
func terminalWidth(w io.Writer) int {
	file, isFile := w.(*os.File)
	if !isFile {
		return 0
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return 0
	}
	return width
}

// continuationIndent starts each line that continues another.
const continuationIndent = "    "

// wrap breaks a line at spaces so that it fits the width. A longer word, such as a path, stays whole.
func wrap(line string, width int) string {
	var lines []string
	words := strings.Split(line, " ")
	current := words[0]
	for _, word := range words[1:] {
		fits := runewidth.StringWidth(current)+1+runewidth.StringWidth(word) <= width
		if fits || strings.TrimSpace(current) == "" {
			current += " " + word
		} else {
			lines = append(lines, strings.TrimRight(current, " "))
			current = continuationIndent + word
		}
	}
	return strings.Join(append(lines, current), "\n")
}
