package tex

import (
	"strings"
	"unicode/utf8"
)

// symbols holds each command that stands for one node, and each character that has a class.
var symbols = func() map[string]*Node {
	all := map[string]*Node{}
	for class, list := range map[Class]string{
		Ordinary: `\alpha α \beta β \gamma γ \delta δ \epsilon ϵ \varepsilon ε \zeta ζ \eta η \theta θ \vartheta ϑ \iota ι \kappa κ
			\lambda λ \mu μ \nu ν \xi ξ \pi π \rho ρ \varrho ϱ \sigma σ \varsigma ς \tau τ \upsilon υ \phi ϕ \varphi φ \chi χ \psi ψ \omega ω
			\Gamma Γ \Delta Δ \Theta Θ \Lambda Λ \Xi Ξ \Pi Π \Sigma Σ \Upsilon Υ \Phi Φ \Psi Ψ \Omega Ω
			\partial ∂ \nabla ∇ \infty ∞ \ell ℓ \top ⊤ \intercal ⊤ \bot ⊥ \prime ′ \dagger † \forall ∀ \exists ∃ \emptyset ∅ \neg ¬ \angle ∠
			\dots … \ldots … \cdots ⋯ \vdots ⋮ \ddots ⋱ \vert | \Vert ‖ \| ‖ \% % \$ $ \& & \# # \_ _`,
		Function: `\sum ∑ \prod ∏ \int ∫`,
		Binary: `+ + - − * ∗ \ast ∗ \pm ± \mp ∓ \times × \div ÷ \cdot ⋅ \circ ∘ \bullet ∙ \star ⋆ \odot ⊙ \oplus ⊕ \otimes ⊗ \oslash ⊘
			\cup ∪ \cap ∩ \setminus ∖ \land ∧ \wedge ∧ \lor ∨ \vee ∨ \bmod mod`,
		Relation: `= = : : \lt < \gt > \le ≤ \leq ≤ \leqslant ⩽ \ge ≥ \geq ≥ \geqslant ⩾ \ne ≠ \neq ≠ \approx ≈ \sim ∼ \simeq ≃ \equiv ≡ \propto ∝
			\ll ≪ \gg ≫ \in ∈ \notin ∉ \subset ⊂ \subseteq ⊆ \supset ⊃ \mid ∣ \parallel ∥ \perp ⟂ \coloneqq ≔ \triangleq ≜
			\to → \rightarrow → \gets ← \leftarrow ← \leftrightarrow ↔ \Rightarrow ⇒ \Leftarrow ⇐ \Leftrightarrow ⇔
			\implies ⟹ \iff ⟺ \longrightarrow ⟶ \mapsto ↦ \uparrow ↑ \downarrow ↓`,
		Opening:     `( ( [ [ \{ { \lbrace { \langle ⟨ \lfloor ⌊ \lceil ⌈ \lvert | \lVert ‖`,
		Closing:     `) ) ] ] ! ! \} } \rbrace } \rangle ⟩ \rfloor ⌋ \rceil ⌉ \rvert | \rVert ‖`,
		Punctuation: `, , ; ; \colon :`,
	} {
		fields := strings.Fields(list)
		for i := 0; i < len(fields); i += 2 {
			name, text := fields[i], fields[i+1]
			all[name] = &Node{Kind: Symbol, Class: class, Text: text, Limits: text == "∑" || text == "∏"}
			if utf8.RuneCountInString(text) == 1 && !strings.Contains("{}|‖:&_", text) { // it may be typed as itself
				all[text] = all[name]
			}
		}
	}
	all["|"], all["‖"] = all[`\vert`], all[`\Vert`]
	for name := range strings.FieldsSeq("log ln lg exp sin cos tan cot sinh cosh tanh arcsin arccos arctan arg det dim Pr") {
		all[`\`+name] = &Node{Kind: Symbol, Class: Function, Text: name}
	}
	for name := range strings.FieldsSeq("min max argmin argmax lim sup inf") {
		all[`\`+name] = &Node{Kind: Symbol, Class: Function, Text: name, Limits: true}
	}
	for name, ems := range map[string]float64{`\,`: 3. / 18, `\:`: 4. / 18, `\;`: 5. / 18, `\!`: -3. / 18, `\ `: 1. / 3, "~": 1. / 3,
		`\quad`: 1, `\qquad`: 2, `\displaystyle`: 0, `\textstyle`: 0} {
		all[name] = &Node{Kind: Space, Ems: ems}
	}
	return all
}()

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
	`\hat`: Hat, `\widehat`: Hat, `\tilde`: Tilde, `\widetilde`: Tilde, `\bar`: Bar, `\overline`: Bar, `\dot`: Dot, `\ddot`: Dots, `\vec`: Arrow,
}

// An alphabet is a style of letters. The zero value is italic.
type alphabet int

const (
	italic alphabet = iota
	upright
	bold
	boldItalic
	script
	blackboard
)

var alphabets = map[string]alphabet{
	`\mathit`: italic, `\mathrm`: upright, `\mathsf`: upright, `\mathtt`: upright, `\mathbf`: bold,
	`\boldsymbol`: boldItalic, `\bm`: boldItalic, `\mathcal`: script, `\mathscr`: script, `\mathbb`: blackboard,
}

// starts says where Unicode keeps an alphabet's A, a, Α, α and 0. Zero leaves those as they are.
var starts = [...][5]rune{
	italic:     {'𝐴', '𝑎', 0, '𝛼', 0},
	upright:    {},
	bold:       {'𝐀', '𝐚', '𝚨', '𝛂', '𝟎'},
	boldItalic: {'𝑨', '𝒂', '𝚨', '𝜶', '𝟎'},
	script:     {'𝒜', '𝑎', 0, '𝛼', 0},
	blackboard: {'𝔸', '𝕒', 0, 0, '𝟘'},
}

// older are the letters that Unicode had before it had the alphabets, and left out of them.
var older = map[alphabet]string{italic: "hℎ", script: "hℎBℬEℰFℱHℋIℐLℒMℳRℛ", blackboard: "CℂHℍNℕPℙQℚRℝZℤ"}

// runs are the characters in the order of the alphabets.
var runs = [5]string{
	"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ", "αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ", "0123456789",
}

func (a alphabet) spell(text string) string {
	return strings.Map(func(r rune) rune {
		if _, after, found := strings.Cut(older[a], string(r)); found && isLatin(r) {
			return []rune(after)[0]
		}
		for i, run := range runs {
			if before, _, found := strings.Cut(run, string(r)); found && starts[a][i] != 0 {
				return starts[a][i] + rune(utf8.RuneCountInString(before))
			}
		}
		return r
	}, text)
}

// Gap is the space between neighbours in a row, in ems. In a script most of it goes.
func Gap(left, right *Node, inScript bool) float64 {
	l, r := left.Class, right.Class
	switch {
	case l == Opening || r == Closing || r == Punctuation || right.Kind == Space:
		return 0
	case l == Function && (r == Ordinary && right.Kind != Fenced || r == Function), r == Function && (l == Ordinary || l == Closing):
		return 3. / 18
	case inScript || l == Relation && r == Relation:
		return 0
	case l == Relation || r == Relation:
		return 5. / 18
	case l == Binary || r == Binary:
		return 4. / 18
	case l == Punctuation:
		return 3. / 18
	}
	return 0
}
