package words

//go:fix inline
func All(locale Locale, phrases []Phrase) []string { return Texts(locale, phrases) }
