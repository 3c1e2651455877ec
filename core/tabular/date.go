package tabular

import (
	"strconv"
	"strings"
	"time"
)

// A date is a cell that has been read as a date. Its zero value is a cell that is none.
type date struct {
	seconds    float64 // since midnight in UTC, or in the cell's own time if it names no zone
	year       int16
	month, day int8
	// order is how the cell was written. If it is UnsettledOrder, month and day may have to be swapped.
	order DateOrder
}

// parseDate reads a date with an optional time, such as 2004-03-10T18:00Z, 3/10/04 6:00 PM,
// 10.03.2004, 2004年3月10日, 10 Mar 2004, March 10, 2004, or a month such as 2004-03.
func parseDate(text string) date {
	const longest = 48
	if text == "" || len(text) > longest {
		return date{}
	}
	s := dateScanner{rest: strings.ToLower(foldWidth(text))}
	d := s.calendarDay()
	if d.order == NotDates || !isInCalendar(int(d.year), int(d.month), int(d.day)) {
		return date{}
	}
	if s.rest != "" {
		seconds, ok := s.timeOfDay()
		if !ok {
			return date{}
		}
		d.seconds = seconds
	}
	return d
}

func isDate(text string) bool { return parseDate(text).order != NotDates }

func isInCalendar(year, month, day int) bool {
	if month < 1 || month > 12 || day < 1 {
		return false
	}
	return day <= 28 || time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Day() == day
}

// A dateScanner takes the parts of a date from the start of a text in lower case.
type dateScanner struct{ rest string }

// take removes the first of some prefixes that the text has, and returns it or "".
func (s *dateScanner) take(prefixes ...string) string {
	for _, prefix := range prefixes {
		if rest, found := strings.CutPrefix(s.rest, prefix); found {
			s.rest = rest
			return prefix
		}
	}
	return ""
}

// takeAll removes every leading character that is in a set, and returns them.
func (s *dateScanner) takeAll(set string) string {
	text := s.rest
	s.rest = strings.TrimLeft(text, set)
	return text[:len(text)-len(s.rest)]
}

// number takes a whole number. There is none if digits is 0.
func (s *dateScanner) number() (n, digits int) {
	for ; digits < len(s.rest) && s.rest[digits]-'0' <= 9; digits++ {
		n = 10*n + int(s.rest[digits]-'0')
	}
	s.rest = s.rest[digits:]
	return n, digits
}

// twoDigits takes a number of one or two digits, or returns −1.
func (s *dateScanner) twoDigits() int {
	n, digits := s.number()
	if digits == 0 || digits > 2 {
		return -1
	}
	return n
}

// year takes a year of four digits, or of two for 1969 to 2068 as in POSIX. Otherwise it returns −1.
func (s *dateScanner) year() int {
	switch n, digits := s.number(); {
	case digits == 4:
		return n
	case digits != 2:
		return -1
	case n >= 69:
		return 1900 + n
	default:
		return 2000 + n
	}
}

const letters = "abcdefghijklmnopqrstuvwxyz"

var (
	monthNames     = strings.Fields("january february march april may june july august september october november december")
	ordinalEndings = []string{"st", "nd", "rd", "th"}
)

// monthName takes the English name of a month, whole or shortened, and returns its number or −1.
func (s *dateScanner) monthName() int {
	word := s.takeAll(letters)
	s.takeAll(" .,-/")
	for i, name := range monthNames {
		if len(word) >= 3 && strings.HasPrefix(name, word) {
			return i + 1
		}
	}
	return -1
}

func (s *dateScanner) atLetter() bool { return s.rest != "" && s.rest[0] >= 'a' && s.rest[0] <= 'z' }

func newDate(year, month, day int, order DateOrder) date {
	if year < 0 {
		return date{}
	}
	return date{year: int16(year), month: int8(month), day: int8(day), order: order}
}

// calendarDay takes a year, month and day in any usual order. They may not be in the calendar.
func (s *dateScanner) calendarDay() date {
	if s.atLetter() && s.take("mon", "tue", "wed", "thu", "fri", "sat", "sun") != "" {
		s.takeAll(letters)
		s.takeAll(" .,")
	}
	if s.atLetter() {
		return s.afterMonth(s.monthName())
	}
	first, digits := s.number()
	if s.atLetter() {
		s.take(ordinalEndings...)
	}
	separator := s.take("-", "/", ". ", ".", "年", " ")
	switch {
	case digits == 4 && separator != "" && separator != " ":
		return s.afterYear(first, separator)
	case digits == 0 || digits > 2:
		return date{}
	case s.atLetter():
		month := s.monthName()
		return newDate(s.year(), month, first, PlainOrder)
	}
	second := s.twoDigits()
	if separator == " " || s.take(separator) == "" {
		return date{}
	}
	year := s.year()
	switch {
	case second > 12:
		return newDate(year, first, second, MonthFirst)
	case first > 12 || separator[0] == '.': // countries that write points put the day first
		return newDate(year, second, first, DayFirst)
	}
	return newDate(year, first, second, UnsettledOrder)
}

// afterMonth takes the day and year that follow a month's name, or a year alone.
func (s *dateScanner) afterMonth(month int) date {
	day, digits := s.number()
	switch digits {
	case 4:
		return newDate(day, month, 1, PlainOrder)
	case 1, 2:
		s.take(ordinalEndings...)
		s.takeAll(" ,-/")
		return newDate(s.year(), month, day, PlainOrder)
	}
	return date{}
}

// afterYear takes the month and day that follow a year. A month alone stands for its first day.
func (s *dateScanner) afterYear(year int, separator string) date {
	month := s.twoDigits()
	if separator == "年" {
		separator = s.take("月")
	} else if s.rest != "" && s.take(separator) == "" {
		return date{}
	}
	if s.rest == "" && separator != "." { // 2004.03 is a number
		return newDate(year, month, 1, PlainOrder)
	}
	day := s.twoDigits()
	s.take("日", "号")
	return newDate(year, month, day, PlainOrder)
}

// timeOfDay takes all that follows the day, and returns it in seconds.
func (s *dateScanner) timeOfDay() (seconds float64, ok bool) {
	s.takeAll(" ,t")
	half := s.take("上午", "下午")
	s.takeAll(" ")
	hour := s.twoDigits()
	minute := 0
	if s.take(":", ".", "时", "点") != "" && s.rest != "" {
		minute = s.twoDigits()
	}
	if s.take(":", ".", "分") != "" && s.rest != "" {
		var err error
		seconds, err = strconv.ParseFloat(s.takeAll("0123456789."), 64)
		if err != nil {
			return 0, false
		}
		s.take("秒")
	}
	s.takeAll(" \u202f")
	half += s.take("am", "pm", "a.m.", "p.m.")
	if hour < 0 || hour > 24 || minute < 0 || minute > 59 || seconds >= 61 {
		return 0, false
	}
	switch half {
	case "am", "a.m.", "上午":
		hour %= 12
	case "pm", "p.m.", "下午":
		hour = hour%12 + 12
	}
	minute -= s.zoneMinutes()
	return seconds + float64(3600*hour+60*minute), s.rest == ""
}

// zoneMinutes takes a time zone, if there is one, and returns how far it is ahead of UTC.
func (s *dateScanner) zoneMinutes() int {
	s.takeAll(" ")
	s.take("z", "utc", "gmt")
	sign := s.take("+", "-")
	if sign == "" {
		return 0
	}
	hours, digits := s.number()
	minutes := 0
	if digits == 4 {
		minutes = hours % 100
		hours /= 100
	} else if s.take(":") != "" {
		minutes, _ = s.number()
	}
	if sign == "-" {
		return -60*hours - minutes
	}
	return 60*hours + minutes
}
