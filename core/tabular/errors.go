package tabular

import (
	"fmt"
	"math"
	"strconv"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/internal/humanize"
)

// A SettingError is an error in the data, with the setting that is nearest to its cause.
type SettingError struct {
	Setting string
	Err     error
}

func (e *SettingError) Error() string { return e.Err.Error() }
func (e *SettingError) Unwrap() error { return e.Err }

// Blame returns a [*SettingError], so that err is shown at that setting of the manifest.
func Blame(setting string, err error) error { return &SettingError{Setting: setting, Err: err} }

// EncodingError is the error for bytes that [IsText] refuses.
func EncodingError(place string) error {
	return Blame("encoding",
		diag.Newf("%s: these bytes are not text in the encoding used (UTF-8 unless one is set)", place).
			Hint("save the file as CSV UTF-8, or name its encoding, such as `encoding: windows-1252`, `gbk` or `utf-16le`"))
}

// AmbiguousNumberError is the error for a number such as 1,234, where nothing shows what the comma means.
func AmbiguousNumberError(place, number string) *diag.Error {
	return diag.Newf("%s: %s is ambiguous: its mark could be a decimal one or separate thousands", place, number).
		Hint("save the numbers without thousands separators, and with a decimal point")
}

// NotNumberMessage says that a word is not the number that something, such as "the label", needs.
func NotNumberMessage(word, neededBy string) string {
	if x, _ := strconv.ParseFloat(word, 64); math.IsInf(x, 0) {
		return fmt.Sprintf("%s is not a finite number", Quote(word))
	}
	if IsNumber(word) {
		return fmt.Sprintf("%s is not written as the column's other numbers are", Quote(word))
	}
	return fmt.Sprintf("%s is text, where %s needs a number", Quote(word), neededBy)
}

// UnpackedTooLargeError is the error for compressed data that unpacks to more than limit bytes.
func UnpackedTooLargeError(limit int) error {
	return fmt.Errorf("unpacked, it is over the limit of %s MiB", humanize.Int(limit>>20))
}
