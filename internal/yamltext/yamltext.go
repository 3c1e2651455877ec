// Package yamltext writes users' text as YAML that a manifest reads back unchanged.
package yamltext

import (
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/sweep/sweep/internal/lists"
)

// Scalar writes text on one line, in double quotes if it needs any, for use after a key or inside brackets.
// Numbers, true and false need none, since a manifest reads every scalar as text.
func Scalar(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	if node.ShortTag() != "!!null" && encodeInFlow(node) == text {
		return text
	}
	node.Style = yaml.DoubleQuotedStyle
	return encodeInFlow(node)
}

// List writes texts as a list on one line, such as [age, "a, b"].
func List(texts []string) string {
	return "[" + strings.Join(lists.Map(texts, Scalar), ", ") + "]"
}

// encodeInFlow writes a scalar as yaml.v3 does inside brackets, where the fewest characters may go unquoted.
func encodeInFlow(scalar *yaml.Node) string {
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle, Content: []*yaml.Node{scalar}}
	encoded, err := yaml.Marshal(list)
	if err != nil {
		panic(err) // valid UTF-8 always encodes
	}
	return strings.TrimSuffix(strings.TrimPrefix(string(encoded), "["), "]\n")
}
