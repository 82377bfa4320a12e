// Package store keeps a work folder: findings as plain folders, and hit
// counts, triage marks, the corpus and campaign progress in one SQLite file.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/target"
)

// The data that a store holds.
type (
	Finding = finding.Finding
	File    = target.File
	Verdict = finding.Verdict
)

// Format is the version of the work folder and of each finding's folder.
const Format = 1

const (
	databaseName = "state.db"
	findingsName = "findings"
	scratchName  = "tmp"
	lockName     = "campaign.lock"
)

// The findings, bugs and listing tables are an index of the folders, and can be rebuilt from them.
const schema = `
CREATE TABLE IF NOT EXISTS findings (
	id TEXT PRIMARY KEY, kind TEXT NOT NULL, first_signature TEXT NOT NULL, signature TEXT NOT NULL,
	token TEXT NOT NULL, compiler TEXT NOT NULL, release TEXT NOT NULL, home TEXT NOT NULL, rate REAL NOT NULL,
	tokens INTEGER NOT NULL, stage INTEGER NOT NULL, found INTEGER NOT NULL, constructs TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS findings_by_signature ON findings (signature);
CREATE INDEX IF NOT EXISTS findings_by_first_signature ON findings (first_signature);
CREATE TABLE IF NOT EXISTS bugs (
	signature TEXT PRIMARY KEY, id TEXT NOT NULL, samples INTEGER NOT NULL, hits INTEGER NOT NULL,
	first_seen INTEGER NOT NULL, last_seen INTEGER NOT NULL, state TEXT NOT NULL, note TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS bugs_by_first_seen ON bugs (first_seen);
CREATE INDEX IF NOT EXISTS bugs_by_last_seen ON bugs (last_seen);
CREATE INDEX IF NOT EXISTS bugs_by_hits ON bugs (hits);
CREATE TABLE IF NOT EXISTS listing (only INTEGER PRIMARY KEY, changed TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS hits (
	id TEXT NOT NULL, origin TEXT NOT NULL, count INTEGER NOT NULL, last_seen INTEGER NOT NULL, PRIMARY KEY (id, origin));
CREATE TABLE IF NOT EXISTS marks (id TEXT PRIMARY KEY, state TEXT NOT NULL, note TEXT NOT NULL, marked INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS state (key TEXT PRIMARY KEY, value BLOB NOT NULL, progress INTEGER NOT NULL);
`

// Store is an open work folder. Several processes may use one folder at once.
type Store struct {
	dir  string
	db   *sql.DB
	lock *os.File
	// unwritable is why the store is only a snapshot, or nil.
	unwritable error
	// damaged holds the error of each finding's folder that Open could not index.
	damaged []error
}

// Create opens the work folder, and makes it first if there is none.
func Create(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		if errors.Is(err, syscall.ENOSPC) {
			return nil, explain(dir, err)
		}
		return nil, badinput.Errorf("cannot make the work folder: %w", err)
	}
	return open(dir)
}

// Open opens a work folder that exists. One that is read-only or full can still be read.
func Open(dir string) (*Store, error) {
	if !isWorkFolder(dir) {
		return nil, badinput.Errorf("%s is not a work folder (%w): run a campaign first, or name one with --workdir", dir, fs.ErrNotExist)
	}
	s, cause := open(dir)
	if !errors.Is(cause, ErrDiskFull) && !errors.Is(cause, errReadOnly) {
		return s, cause
	}
	s, err := snapshot(dir)
	if err != nil {
		return nil, err
	}
	if err := s.prepare(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.unwritable = cause
	return s, nil
}

func isWorkFolder(dir string) bool {
	return exists(filepath.Join(dir, databaseName)) || exists(filepath.Join(dir, findingsName))
}

func open(dir string) (*Store, error) {
	source, err := address(dir, "_txlock=immediate")
	if err != nil {
		return nil, err
	}
	s, err := connect(dir, source)
	if err != nil {
		return nil, err
	}
	if err := s.prepare(); err != nil {
		return nil, errors.Join(explain(dir, err), s.Close())
	}
	return s, nil
}

func address(dir, options string) (string, error) {
	path, err := filepath.Abs(filepath.Join(dir, databaseName))
	return (&url.URL{Scheme: "file", Path: path, RawQuery: "_pragma=busy_timeout(30000)&" + options}).String(), err
}

func connect(dir, source string) (*Store, error) {
	db, err := sql.Open("sqlite", source)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return &Store{dir: dir, db: db}, nil
}

// format returns the database's format, which is 0 before it has any tables, and refuses a newer one.
func (s *Store) format() (format int, err error) {
	if err = s.db.QueryRow("PRAGMA user_version").Scan(&format); err == nil && format > Format {
		err = newerFormat("the work folder "+s.dir, format)
	}
	return format, err
}

func (s *Store) prepare() error {
	format, err := s.format()
	if err != nil {
		return err
	}
	// A write-ahead log needs shared memory, which a network folder lacks. A database that
	// has one, and cannot leave it now because it is in use, does so at a later opening.
	_, _ = s.db.Exec("PRAGMA journal_mode = DELETE")
	if format == 0 {
		err := s.transact(func(tx *sql.Tx) error {
			_, err := tx.Exec(fmt.Sprintf("%s PRAGMA user_version = %d", schema, Format))
			return err
		})
		if err != nil {
			return err
		}
	}
	return s.reindex()
}

// Dir returns the work folder.
func (s *Store) Dir() string { return s.dir }

// Damaged returns an error for each finding's folder that could not be read when the store was opened.
func (s *Store) Damaged() []error { return s.damaged }

// Lock claims the folder for one campaign, until Close or the end of the process.
func (s *Store) Lock() error {
	if s.lock != nil {
		return nil
	}
	file, err := os.OpenFile(filepath.Join(s.dir, lockName), os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return explain(s.dir, err)
	}
	// A campaign that was just killed holds the lock until its last thread has ended.
	const tries, pause = 20, 25 * time.Millisecond
	for range tries {
		if err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); !errors.Is(err, syscall.EWOULDBLOCK) {
			break
		}
		time.Sleep(pause)
	}
	if err != nil {
		defer file.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return badinput.Errorf("another campaign is running in %s: stop it, or give this one its own --workdir", s.dir)
		}
		return err
	}
	s.lock = file
	return errors.Join(s.sweepScratch(), s.reindexMinimized())
}

// Close releases the folder.
func (s *Store) Close() error {
	err := s.db.Close()
	if s.lock != nil {
		err = errors.Join(err, s.lock.Close())
	}
	return err
}

func (s *Store) transact(work func(*sql.Tx) error) error {
	if s.unwritable != nil {
		return s.unwritable
	}
	tx, err := s.db.Begin()
	if err != nil {
		return explain(s.dir, err)
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // The cause is err; SQLite may already have rolled back.
		return explain(s.dir, err)
	}
	return explain(s.dir, tx.Commit())
}

// querier is a database or a transaction.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
}

// collect returns one T for each row. fields lists where a row's columns go.
func collect[T any](q querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var one T
		if err := rows.Scan(fields(&one)...); err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

func column(q querier, query string, args ...any) ([]string, error) {
	return collect(q, func(s *string) []any { return []any{s} }, query, args...)
}

func newerFormat(what string, format int) error {
	return badinput.Errorf("%s has format %d, and this coldcall reads formats up to %d: use a newer coldcall", what, format, Format)
}

// ErrDiskFull is in the error of a write that found no room. What was stored before is whole.
var ErrDiskFull = errors.New("the disk is full")

var errReadOnly = errors.New("cannot write to the work folder")

// explain adds what to do to the errors that a user can mend.
func explain(dir string, err error) error {
	if err == nil || errors.Is(err, ErrDiskFull) || errors.Is(err, errReadOnly) {
		return err
	}
	code := 0
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		code = failure.Code()
	}
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), code == sqlite3.SQLITE_FULL, code == sqlite3.SQLITE_IOERR_SHMSIZE:
		return fmt.Errorf("%w under %s: free some space and run the same command again (%w)", ErrDiskFull, dir, err)
	case errors.Is(err, syscall.EROFS), errors.Is(err, fs.ErrPermission), code&0xff == sqlite3.SQLITE_READONLY, code&0xff == sqlite3.SQLITE_CANTOPEN:
		return fmt.Errorf("%w %s: name another with --workdir (%w)", errReadOnly, dir, err)
	case code == sqlite3.SQLITE_NOTADB, code&0xff == sqlite3.SQLITE_CORRUPT:
		return fmt.Errorf("%s is damaged: move it away, and the findings are indexed again from their folders (%w)", filepath.Join(dir, databaseName), err)
	}
	return err
}
