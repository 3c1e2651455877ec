// Package words puts what sweep says into a manifest's language, with the names that it has chosen.
//
// The English text is the key, and zh.json has the Chinese. A test finds every constant of the
// types [English] and [Noun], and every Say in a template, and fails if one has no translation.
package words

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Languages lists the values of `language`, the default first.
var Languages = []string{"en", "zh"}

// English is a format for package fmt, in sweep's own words. Never convert a user's text to it.
type English string

// A Voice is a language and some names. The zero voice is that of the terminal and of CSV files.
type Voice struct {
	Language string
	Names    map[string]string // what to show in place of a setting, metric, value, column or class
}

//go:embed zh.json
var chineseJSON []byte

var chinese = sync.OnceValue(func() (table map[English]string) {
	if err := json.Unmarshal(chineseJSON, &table); err != nil {
		panic(err)
	}
	return table
})

// Chinese reports whether that is the language.
func (v Voice) Chinese() bool { return v.Language == "zh" }

// Tag is the language for HTML's lang attribute.
func (v Voice) Tag() string {
	if v.Chinese() {
		return "zh-Hans"
	}
	return "en"
}

func (v Voice) translate(text English) string {
	if v.Chinese() {
		if translation, found := chinese()[text]; found {
			return translation
		}
	}
	return string(text)
}

// Say translates a format and fills it in. An argument that is a [Phrase] or [English] is translated too.
func (v Voice) Say(format English, arguments ...any) string {
	if len(arguments) == 0 {
		return v.translate(format)
	}
	arguments = slices.Clone(arguments)
	for i, argument := range arguments {
		switch a := argument.(type) {
		case Phrase:
			arguments[i] = a.In(v)
		case English:
			arguments[i] = v.translate(a)
		}
	}
	return fmt.Sprintf(v.translate(format), arguments...)
}

// Shown is what stands for a name: the name itself, unless it has been renamed.
func (v Voice) Shown(name string) string { return v.ShownOr(name, name) }

// ShownOr is [Voice.Shown] for a name that has a title of its own.
func (v Voice) ShownOr(name, title string) string {
	if shown, renamed := v.Names[name]; renamed {
		return shown
	}
	return title
}

// Join puts a separator between those parts that are not empty.
func (v Voice) Join(separator English, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(p string) bool { return p == "" }), v.translate(separator))
}

// Renaming returns the voice with more names, which win, and with all of them written by write.
func (v Voice) Renaming(more map[string]string, write func(string) string) Voice {
	names := map[string]string{}
	maps.Copy(names, v.Names)
	maps.Copy(names, more)
	for name, shown := range names {
		names[name] = write(shown)
	}
	return Voice{v.Language, names}
}
