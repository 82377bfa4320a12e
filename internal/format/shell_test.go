package format

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestTheShellReadsWordsBackUnchanged(t *testing.T) {
	words := []string{"plain", "", "two words", "it's", "$(echo x)", "`echo x`", "Main*::*", "a\nb", `back\slash`, "~", "#", "a;b", "é"}
	out, err := exec.Command("sh", "-c", `printf '%s\0' `+ShellCommand(words)).Output()
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"); !slices.Equal(got, words) {
		t.Errorf("the shell read %q, want %q", got, words)
	}
}
