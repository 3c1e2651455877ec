package tex

import (
	"strings"
	"unicode/utf8"
)

// symbolPairs lists, for each class, pairs of a token and the character that it stands for.
var symbolPairs = map[Class]string{
	Ordinary: `\alpha α \beta β \gamma γ \delta δ \epsilon ϵ \varepsilon ε \zeta ζ \eta η \theta θ \vartheta ϑ
		\iota ι \kappa κ \lambda λ \mu μ \nu ν \xi ξ \pi π \rho ρ \varrho ϱ \sigma σ \varsigma ς \tau τ
		\upsilon υ \phi ϕ \varphi φ \chi χ \psi ψ \omega ω \Gamma Γ \Delta Δ \Theta Θ \Lambda Λ \Xi Ξ \Pi Π
		\Sigma Σ \Upsilon Υ \Phi Φ \Psi Ψ \Omega Ω \partial ∂ \nabla ∇ \infty ∞ \ell ℓ \top ⊤ \intercal ⊤
		\bot ⊥ \prime ′ \dagger † \forall ∀ \exists ∃ \emptyset ∅ \neg ¬ \angle ∠ \dots … \ldots … \cdots ⋯
		\vdots ⋮ \ddots ⋱ \vert | \Vert ‖ \| ‖ \% % \$ $ \& & \# # \_ _`,
	Function: `\sum ∑ \prod ∏ \int ∫`,
	Binary: `+ + - − * ∗ \ast ∗ \pm ± \mp ∓ \times × \div ÷ \cdot ⋅ \circ ∘ \bullet ∙ \star ⋆ \odot ⊙ \oplus ⊕
		\otimes ⊗ \oslash ⊘ \cup ∪ \cap ∩ \setminus ∖ \land ∧ \wedge ∧ \lor ∨ \vee ∨ \bmod mod`,
	Relation: `= = : : \lt < \gt > \le ≤ \leq ≤ \leqslant ⩽ \ge ≥ \geq ≥ \geqslant ⩾ \ne ≠ \neq ≠ \approx ≈ \sim ∼
		\simeq ≃ \equiv ≡ \propto ∝ \ll ≪ \gg ≫ \in ∈ \notin ∉ \subset ⊂ \subseteq ⊆ \supset ⊃ \mid ∣
		\parallel ∥ \perp ⟂ \coloneqq ≔ \triangleq ≜ \to → \rightarrow → \gets ← \leftarrow ←
		\leftrightarrow ↔ \Rightarrow ⇒ \Leftarrow ⇐ \Leftrightarrow ⇔ \implies ⟹ \iff ⟺ \longrightarrow ⟶
		\mapsto ↦ \uparrow ↑ \downarrow ↓`,
	Opening:     `( ( [ [ \{ { \lbrace { \langle ⟨ \lfloor ⌊ \lceil ⌈ \lvert | \lVert ‖`,
	Closing:     `) ) ] ] ! ! \} } \rbrace } \rangle ⟩ \rfloor ⌋ \rceil ⌉ \rvert | \rVert ‖`,
	Punctuation: `, , ; ; \colon :`,
}

// The functions whose names are set upright. The second group puts its subscripts below.
const (
	functionNames      = "log ln lg exp sin cos tan cot sinh cosh tanh arcsin arccos arctan arg det dim Pr"
	limitFunctionNames = "min max argmin argmax lim sup inf"
)

// TeX's three small spaces, in ems.
const (
	thinSpace   = 3.0 / 18
	mediumSpace = 4.0 / 18
	thickSpace  = 5.0 / 18
)

// spaceWidths gives the width of each spacing command, in ems. The two styles are accepted and ignored.
var spaceWidths = map[string]float64{
	`\,`: thinSpace, `\:`: mediumSpace, `\;`: thickSpace, `\!`: -thinSpace, `\ `: 1.0 / 3, "~": 1.0 / 3,
	`\quad`: 1, `\qquad`: 2, `\displaystyle`: 0, `\textstyle`: 0,
}

// symbols gives the node of each command without arguments, and of each character that has a class.
var symbols = buildSymbols()

func buildSymbols() map[string]*Node {
	all := map[string]*Node{}
	for class, pairs := range symbolPairs {
		fields := strings.Fields(pairs)
		for i := 0; i < len(fields); i += 2 {
			token, text := fields[i], fields[i+1]
			all[token] = &Node{Kind: Symbol, Class: class, Text: text, Limits: text == "∑" || text == "∏"}
			if utf8.RuneCountInString(text) == 1 && !strings.Contains("{}|‖:&_", text) { // it may be typed as itself
				all[text] = all[token]
			}
		}
	}
	all["|"] = all[`\vert`]
	all["‖"] = all[`\Vert`]
	for name := range strings.FieldsSeq(functionNames) {
		all[`\`+name] = &Node{Kind: Symbol, Class: Function, Text: name}
	}
	for name := range strings.FieldsSeq(limitFunctionNames) {
		all[`\`+name] = &Node{Kind: Symbol, Class: Function, Text: name, Limits: true}
	}
	for token, width := range spaceWidths {
		all[token] = &Node{Kind: Space, Ems: width}
	}
	return all
}

// The accents, as the Text of their nodes.
const (
	Hat   = "ˆ"
	Tilde = "˜"
	Bar   = "¯"
	Dot   = "˙"
	Dots  = "¨"
	Arrow = "→"
)

var accents = map[string]string{
	`\hat`: Hat, `\widehat`: Hat, `\tilde`: Tilde, `\widetilde`: Tilde, `\bar`: Bar, `\overline`: Bar,
	`\dot`: Dot, `\ddot`: Dots, `\vec`: Arrow,
}
