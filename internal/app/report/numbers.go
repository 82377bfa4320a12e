package report

import (
	"fmt"
	"math"
	"strconv"
)

// Spans, in seconds.
const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
)

// grouped returns "1,234,567".
func grouped(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// compact returns "1.5k" or "2M".
func compact(value float64) string {
	suffix := ""
	for _, next := range []string{"k", "M", "G"} {
		if value >= 1000 {
			value, suffix = value/1000, next
		}
	}
	return strconv.FormatFloat(math.Round(value*1000)/1000, 'f', -1, 64) + suffix
}

// span returns seconds in their two largest units, such as "2d 5h".
func span(seconds float64) string {
	units := []struct {
		seconds int
		name    string
	}{{day, "d"}, {hour, "h"}, {minute, "m"}, {1, "s"}}
	whole := int(math.Round(seconds))
	for i, large := range units[:len(units)-1] {
		if whole < large.seconds {
			continue
		}
		text, small := fmt.Sprint(whole/large.seconds, large.name), units[i+1]
		if rest := whole % large.seconds / small.seconds; rest > 0 {
			text += fmt.Sprint(" ", rest, small.name)
		}
		return text
	}
	return fmt.Sprint(whole, "s")
}
