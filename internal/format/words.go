// Package format puts numbers and foreign text into messages for people.
package format

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Count returns "1 check" or "2000 checks".
func Count(n int, noun string) string { return fmt.Sprint(n, " ", english.PluralWord(n, noun, "")) }

// Grouped returns "1,234,567".
func Grouped(n int) string { return humanize.Comma(int64(n)) }

// GroupedCount returns "1 call" or "2,000 calls".
func GroupedCount(n int, noun string) string {
	return Grouped(n) + " " + english.PluralWord(n, noun, "")
}

// Scaled returns three digits and a metric prefix: "0.25", "1.5k" or "200M".
func Scaled(value float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", value), 64)
	if rounded < 1 {
		return humanize.Ftoa(rounded)
	}
	return strings.ReplaceAll(humanize.SI(rounded, ""), " ", "")
}

// Percent returns a share, with decimals only where rounding would say none or all.
func Percent[N int | float64](part, whole N) string {
	if whole == 0 {
		return "0%"
	}
	share := 100 * float64(part) / float64(whole)
	if share > 0 && share < 1 || share > 99 && share < 100 {
		return fmt.Sprintf("%.2f%%", min(max(share, 0.01), 99.99))
	}
	return fmt.Sprintf("%.0f%%", share)
}

// Seconds returns a span such as "1m30s".
func Seconds(s float64) string {
	return time.Duration(s * float64(time.Second)).Round(time.Second).String()
}

// Printable replaces the control characters of text that a terminal would obey.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}
