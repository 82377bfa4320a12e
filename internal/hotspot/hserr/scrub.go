package hserr

import (
	"os"
	"os/user"
	"path"
	"regexp"
	"strings"
)

// Removed stands in for what is private.
const Removed = "(removed)"

// PrivateOption is the pattern of a JVM option up to its value, where that may be a secret:
// a system property, an agent's options or a command.
const PrivateOption = `-D[^=\s]+=|-(?:javaagent|agentpath):|-agentlib:[^=\s]+=|-Xrun\w+:|-XX:On\w+=`

var (
	environment = regexp.MustCompile(`(?m)^(Environment Variables:\n)(?:.+\n)*`)
	// Debug builds name the host before the processor, and in uname's line.
	hostLine  = regexp.MustCompile(`(?m)^(Host: )[^\s,]+(, .*, \d+ cores)`)
	unameLine = regexp.MustCompile(`(?m)^(uname: ?\w+ )[^\s\d]\S*( \d)`)
	// A command line is printed without quotes, so a value runs on to the next option.
	option = regexp.MustCompile(`(\s(?:` + PrivateOption + `))\S*(?: +[^\s-]\S*)*`)
	// A path runs on over spaces while the words that follow lead to another slash.
	localPath = regexp.MustCompile(`(^|file://|[\s=:,'"(\[@])(/[^\s/:,'"()\[\]][^\s:,'"()\[\]]*(?:(?: [^\s/:,'"()\[\]=-][^\s/:,'"()\[\]=]*){1,2}/[^\s:,'"()\[\]]*)*)`)
	// A dump's last column shows memory as text, which may be a piece of anything.
	dumpText = regexp.MustCompile(`(?m)^(0x[0-9a-f]+: +(?:[0-9a-f]{8,} )*[0-9a-f]{8,})   .*$`)
)

// Scrub returns a report that is fit to publish: without the environment, the
// names of the host and the user, the values of private options, and the folders in paths.
func Scrub(report []byte) []byte {
	host, _ := os.Hostname() // A name that cannot be learned cannot be in the report either.
	name := ""
	if current, err := user.Current(); err == nil {
		name = current.Username
	}
	return []byte(scrub(string(report), host, name))
}

func scrub(text, host, user string) string {
	text = environment.ReplaceAllString(text, "${1}"+Removed+"\n")
	text = hostLine.ReplaceAllString(text, "${1}"+Removed+"${2}")
	text = unameLine.ReplaceAllString(text, "${1}"+Removed+"${2}")
	text = option.ReplaceAllString(text, "${1}"+Removed)
	text = dumpText.ReplaceAllString(text, "${1}")
	text = localPath.ReplaceAllStringFunc(text, func(match string) string {
		parts := localPath.FindStringSubmatch(match)
		return parts[1] + scrubPath(parts[2], user)
	})
	// A host's name that is a plain word, such as "vm" or "build", gives nothing away and would spoil other lines.
	if strings.ContainsAny(host, "-.0123456789") {
		text = regexp.MustCompile(`\b`+regexp.QuoteMeta(host)+`\b`).ReplaceAllLiteralString(text, Removed)
	}
	return text
}

func scrubPath(file, user string) string {
	if strings.HasPrefix(file, "/proc/") || strings.HasPrefix(file, "/sys/") || strings.HasPrefix(file, "/dev/") {
		return file
	}
	dir, base := path.Split(strings.TrimRight(file, "/"))
	if dir == "/home/" || dir == "/Users/" || base == user || user != "" && strings.HasSuffix(base, "_"+user) {
		base = Removed
	}
	return ".../" + base
}
