package library

import (
	"errors"
	"io/fs"
	"slices"
	"testing"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
)

func openHost(t *testing.T, release string) *Host {
	kit, err := jdk.Find(t.Context(), testjdk.Home(t, release))
	if err != nil {
		t.Fatal(err)
	}
	jvms, err := jvm.NewLauncher(t.Context(), kit)
	if err != nil {
		t.Fatal(err)
	}
	host := NewHost(jvms, nil)
	t.Cleanup(func() {
		host.Close()
		jvms.Close()
	})
	return host
}

func TestEachJDKServesItsClasses(t *testing.T) {
	for _, jdk := range []struct{ release, input string }{
		{"8.0.472", "modules"}, {"11.0.1", "modules:java.sql,java.logging"}, {"25.0.2", "modules:java.sql"},
	} {
		tested := openHost(t, jdk.release)
		path, err := tested.OpenPath(nil)
		if err != nil {
			t.Fatal(err)
		}
		defer path.Close()
		if w := tested.image.worker; w != nil {
			w.Process.Kill() // Another must take its place.
		}
		if c, err := path.Class("java.util.HashMap$Node"); err != nil || c.Method("getKey", "()Ljava/lang/Object;").CodeSize != 5 {
			t.Errorf("%s: %v", jdk.release, err)
		}
		for _, name := range []string{"", "Main", "java.util", "java.util.None", "no.such.Class", "java..util.Map", "a\x00.b", `java\util.Map`, "é.\xff"} {
			if _, err := path.Class(name); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%s has the class %q: %v", jdk.release, name, err)
			}
		}
		path.InJDK("java.sql.Driver") // Having been read, it must still be listed once.
		members, err := path.Survey([]string{jdk.input}, nil)
		named := func(name string) int {
			return len(slices.DeleteFunc(slices.Clone(members), func(m target.LibraryClass) bool { return m.Name != name }))
		}
		if err != nil || named("java.sql.Driver") != 1 || (named("java.lang.Object") > 0) != (jdk.input == "modules") {
			t.Errorf("%s has the wrong %d classes: %v", jdk.release, len(members), err)
		}
	}
}
