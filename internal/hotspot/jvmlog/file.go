package jvmlog

import (
	"html"
	"regexp"
	"strings"
)

// markup is that of a log file. The text between has its own brackets escaped.
var markup = regexp.MustCompile(`<[^<>]*>\n?`)

// FileOptions send the JVM's messages to a file alone.
func FileOptions(path string) []string {
	return []string{"-XX:+UnlockDiagnosticVMOptions", "-XX:-DisplayVMOutput", "-XX:+LogVMOutput", "-XX:LogFile=" + path}
}

// FileText returns the messages in such a file.
func FileText(file string) string {
	_, messages, _ := strings.Cut(file, "<tty>\n")
	messages, _, _ = strings.Cut(messages, "</tty>")
	return html.UnescapeString(markup.ReplaceAllString(messages, ""))
}

// FileProperty returns a system property of the JVM that wrote such a file.
func FileProperty(file, name string) string {
	head, _, _ := strings.Cut(file, "</properties>")
	_, rest, _ := strings.Cut(head, "\n"+name+"=")
	value, _, _ := strings.Cut(rest, "\n")
	return html.UnescapeString(value)
}
