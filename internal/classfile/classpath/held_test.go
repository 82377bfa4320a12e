package classpath

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestHoldCopiesEachJarOnceAndOnlyTheClassesOfAFolder(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"fat.jar", "out/p/A.class", "out/secret.txt"} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(name), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	fat := filepath.Join(dir, "fat.jar")
	held, jars, err := Hold([]string{fat, filepath.Join(dir, "out"), fat + "!/lib/in.jar"})
	if want := []string{"classpath-1.jar", "classpath-2.jar", "classpath-1.jar!/lib/in.jar"}; err != nil || !slices.Equal(held, want) || len(jars) != 2 {
		t.Fatalf("got %v, %d jars, %v", held, len(jars), err)
	}
	archive, err := zip.NewReader(bytes.NewReader(jars[1].Data), int64(len(jars[1].Data)))
	if err != nil || len(archive.File) != 1 || archive.File[0].Name != "p/A.class" || string(jars[0].Data) != "fat.jar" {
		t.Errorf("got %+v, %v", archive, err)
	}

	if err := os.Truncate(fat, MaxHeldSize+1); err != nil {
		t.Fatal(err)
	}
	if held, jars, err := Hold([]string{fat}); held != nil || jars != nil || err != nil {
		t.Errorf("a jar over the limit gave %v, %v", held, err)
	}
}
