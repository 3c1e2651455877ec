package words

// Characters returns a text with every character that sweep's own phrases have in the locale, apart from English ones.
func (locale Locale) Characters() string {
	if locale.IsChinese() {
		return string(chineseJSON)
	}
	return ""
}
