package jvmlog

// manyThrows is how often a callee must have thrown for C2 to take it for hot.
const manyThrows = 50

// CallPlace is a call instruction. Its caller goes by its own name and its size, on which the two logs agree.
type CallPlace struct {
	Caller    string
	Size, BCI int
}

// CallCount is what C2's profile said of a call.
type CallCount struct {
	// Calls is -1 if C2 did not trust the profile. Invocations are the caller's.
	Calls, Invocations int
	// Throws means that the callee often throws.
	Throws bool
}

// CallCounts has the calls that one compilation parsed.
type CallCounts map[CallPlace]CallCount

// ParseCallCounts reads a stretch of LogCompilation, and returns the counts by compilation's ID.
func ParseCallCounts(text string) map[int]CallCounts {
	type method struct {
		CallPlace
		invocations, throws int
	}
	all := map[int]CallCounts{}
	counts, methods := CallCounts{}, map[int]method{}
	var parsing []method
	for e := range elements(text) {
		switch last := len(parsing) - 1; {
		case e.tag == "task":
			counts, methods, parsing = CallCounts{}, map[int]method{}, nil
			all[e.number("compile_id")] = counts
		case e.tag == "method":
			methods[e.number("id")] = method{CallPlace{Caller: e.text("name"), Size: e.number("bytes")}, e.number("iicount"), e.number("throwouts")}
		case e.tag == "parse":
			parsing = append(parsing, methods[e.number("method")])
		case last < 0:
		case e.tag == "/parse":
			parsing = parsing[:last]
		case e.tag == "bc":
			parsing[last].BCI = e.number("bci")
		case e.tag == "call":
			counts[parsing[last].CallPlace] = CallCount{e.number("count"), parsing[last].invocations, methods[e.number("method")].throws > manyThrows}
		}
	}
	return all
}
