package cluster

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// maxFileBytes bounds a result or a state, both packed and unpacked.
	maxFileBytes = 512 << 20
	maxChunk     = 128 << 10
	// After maxTries a range is given up, and a result's file counts as lost, so that its range is run again.
	maxTries = 3
	// fileHeader names the file that holds a result which is too large for one message.
	fileHeader   = "Coldcall-File"
	resultPrefix = "result-"
)

// errMalformed is in the error of a message that no further try can read.
var errMalformed = errors.New("malformed message")

func malformed(format string, args ...any) error {
	return fmt.Errorf("%w: "+format, append([]any{errMalformed}, args...)...)
}

func (l *Link) bucket() string { return l.stream("files") }

func (l *Link) filesStream() string { return "OBJ_" + l.bucket() }

func (l *Link) files(ctx context.Context) (jetstream.ObjectStore, error) {
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	return l.js.ObjectStore(ctx, l.bucket())
}

// room is the most data for one message, with space to spare for its headers.
func (l *Link) room() int { return int(l.conn.MaxPayload() / 2) }

// transfer bounds a file's passage, and gives it up as soon as the connection breaks.
func (l *Link) transfer(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(ctx, transferLimit)
	connections := l.conn.Stats().Reconnects
	go func() {
		for sleep(ctx, retryPause) == nil && l.conn.IsConnected() && l.conn.Stats().Reconnects == connections {
		}
		cancel()
	}()
	return ctx, cancel
}

func (l *Link) putFile(ctx context.Context, name string, data []byte) error {
	files, err := l.files(ctx)
	if err != nil {
		return err
	}
	ctx, cancel := l.transfer(ctx)
	defer cancel()
	meta := jetstream.ObjectMeta{Name: name, Opts: &jetstream.ObjectMetaOptions{ChunkSize: uint32(min(l.room(), maxChunk))}}
	_, err = files.Put(ctx, meta, bytes.NewReader(data))
	return err
}

func (l *Link) getFile(ctx context.Context, name string) ([]byte, error) {
	files, err := l.files(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := l.transfer(ctx)
	defer cancel()
	file, err := files.Get(ctx, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxFileBytes))
}

// sendResult returns once the server has stored the result.
func (l *Link) sendResult(ctx context.Context, data []byte) error {
	message := nats.NewMsg(l.subject(resultsQueue, "batch"))
	if len(data) <= l.room() {
		message.Data = data
	} else {
		name := resultPrefix + rand.Text()
		if err := l.putFile(ctx, name, data); err != nil {
			return err
		}
		message.Header.Set(fileHeader, name)
	}
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	_, err := l.js.PublishMsg(ctx, message)
	return err
}

// resultFile returns the name of the file that a message stands for, or "".
func resultFile(message jetstream.Msg) string {
	if name := message.Headers().Get(fileHeader); strings.HasPrefix(name, resultPrefix) {
		return name
	}
	return ""
}

func (l *Link) resultData(ctx context.Context, message jetstream.Msg) ([]byte, error) {
	name := resultFile(message)
	if name == "" {
		return message.Data(), nil
	}
	data, err := l.getFile(ctx, name)
	if errors.Is(err, jetstream.ErrObjectNotFound) || errors.Is(err, jetstream.ErrDigestMismatch) || err != nil && isWornOut(message) {
		return nil, malformed("its file: %w", err)
	}
	return data, err
}

func isWornOut(message jetstream.Msg) bool {
	about, err := message.Metadata()
	return err == nil && about.NumDelivered > maxTries
}

// settle acknowledges a result, and frees its file.
func (l *Link) settle(ctx context.Context, message jetstream.Msg) error {
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	name := resultFile(message)
	if err := message.DoubleAck(ctx); err != nil || name == "" {
		return err
	}
	files, err := l.files(ctx)
	if err != nil {
		return err
	}
	info, err := files.GetInfo(ctx, name)
	if errors.Is(err, jetstream.ErrObjectNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	// Delete first writes a marker, for which a full store has no room.
	stream, err := l.js.Stream(ctx, l.filesStream())
	if err != nil {
		return err
	}
	return errors.Join(stream.Purge(ctx, jetstream.WithPurgeSubject("$O."+l.bucket()+".C."+info.NUID)), files.Delete(ctx, name))
}
