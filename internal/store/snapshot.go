package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
)

// snapshot returns a store whose database is a copy in memory. It writes nothing to the folder.
func snapshot(dir string) (*Store, error) {
	s, err := connect(dir, ":memory:")
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, databaseName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	// SQLite would make the files of a write-ahead log even to read. Byte 18 of its header is 2 in that mode.
	options := "mode=ro&readonly_shm=1"
	if len(data) > 18 && data[18] == 2 && !exists(path+"-wal") {
		options = "immutable=1"
	}
	if err == nil {
		err = s.restore(dir, options)
	}
	if errors.Is(explain(dir, err), errReadOnly) {
		err = s.restoreRecovered(path)
	}
	if err != nil {
		return nil, errors.Join(explain(dir, err), s.Close())
	}
	return s, nil
}

// restoreRecovered lets SQLite finish, in a copy, what a killed writer has left.
func (s *Store) restoreRecovered(path string) error {
	scratch, err := os.MkdirTemp("", "coldcall-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	for _, suffix := range []string{"", "-journal", "-wal"} {
		data, err := os.ReadFile(path + suffix)
		if err == nil {
			err = os.WriteFile(filepath.Join(scratch, databaseName+suffix), data, 0o600)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return s.restore(scratch, "mode=rw")
}

func (s *Store) restore(dir, options string) error {
	type restorer interface {
		NewRestore(source string) (*sqlite.Backup, error)
	}
	source, err := address(dir, options)
	if err != nil {
		return err
	}
	conn, err := s.db.Conn(context.Background())
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(driver any) error {
		backup, err := driver.(restorer).NewRestore(source)
		if err != nil {
			return err
		}
		_, err = backup.Step(-1)
		return errors.Join(err, backup.Finish())
	})
}
