// Package words puts numbers and foreign text into messages for people.
package words

import (
	"fmt"
	"strings"
	"time"
	"unicode"
)

// Count returns "1 check" or "2 checks".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "s") || strings.HasSuffix(noun, "sh"):
		return fmt.Sprintf("%d %ses", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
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
