package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/coldcall/coldcall/internal/campaign"
)

// The cluster's two queues. Each is a stream with one durable consumer of the same name.
const (
	rangesQueue  = "ranges"
	resultsQueue = "results"
)

const (
	// fileLife removes the files of workers that died while sending. A range whose file has gone is run again.
	fileLife = 7 * 24 * time.Hour
	// maxWaiting is the most jobs that may wait for a range at once.
	maxWaiting = 1 << 16
	// maxRangeSize bounds the programs that one message can ask for, or claim to have run.
	maxRangeSize = 100_000
)

// The most that each stream holds. A full one refuses what comes, and the sender tries again.
const (
	rangesBytes  = 16 << 20
	resultsBytes = 256 << 20
	filesBytes   = 2 * maxFileBytes
	fewestBytes  = 1 << 20
)

// The server's answers when it cannot reserve a stream's room, and when a stream cannot take a message.
var (
	errNoRoom = &jetstream.APIError{ErrorCode: 10047}
	errFull   = &jetstream.APIError{ErrorCode: 10077}
)

func (l *Link) subject(parts ...string) string {
	return "coldcall." + l.name + "." + strings.Join(parts, ".")
}

func (l *Link) stream(queue string) string { return "coldcall-" + l.name + "-" + queue }

// declare makes whatever the cluster lacks on the server.
func (l *Link) declare(ctx context.Context, lease time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	for _, queue := range []string{rangesQueue, resultsQueue} {
		config := jetstream.StreamConfig{
			Name: l.stream(queue), Subjects: []string{l.subject(queue, ">")},
			Retention: jetstream.WorkQueuePolicy, Storage: jetstream.FileStorage, Discard: jetstream.DiscardNew,
		}
		if queue == rangesQueue {
			config.MaxMsgsPerSubject, config.DiscardNewPerSubject = 1, true
		}
		// A stream that exists keeps what its administrator has set, such as replicas.
		if _, err := l.js.CreateStream(ctx, config); err != nil && !errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
			return err
		}
		consumer := jetstream.ConsumerConfig{Durable: queue, AckPolicy: jetstream.AckExplicitPolicy, AckWait: lease, MaxAckPending: -1, MaxWaiting: maxWaiting}
		if _, err := l.js.CreateOrUpdateConsumer(ctx, config.Name, consumer); err != nil {
			return err
		}
	}
	_, err := l.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: l.bucket(), TTL: fileLife, Storage: jetstream.FileStorage})
	if err != nil && !errors.Is(err, jetstream.ErrBucketExists) {
		return err
	}
	return errors.Join(l.limit(ctx, l.stream(rangesQueue), rangesBytes), l.limit(ctx, l.stream(resultsQueue), resultsBytes), l.limit(ctx, l.filesStream(), filesBytes))
}

// limit bounds a stream that has no bound. The server reserves that room, so a small server gets a lower one.
func (l *Link) limit(ctx context.Context, name string, bytes int64) error {
	stream, err := l.js.Stream(ctx, name)
	if err != nil || stream.CachedInfo().Config.MaxBytes > 0 {
		return err
	}
	config := stream.CachedInfo().Config
	for config.MaxBytes = bytes; ; config.MaxBytes /= 4 {
		_, err := l.js.UpdateStream(ctx, config)
		if !errors.Is(err, errNoRoom) || config.MaxBytes <= fewestBytes {
			return err
		}
	}
}

// inbox takes one queue's messages.
type inbox struct {
	link     *Link
	queue    string
	consumer jetstream.Consumer
}

// next returns nil if no message comes in time.
func (in *inbox) next(ctx context.Context, wait time.Duration) (_ jetstream.Msg, err error) {
	if in.consumer == nil {
		ctx, cancel := context.WithTimeout(ctx, requestLimit)
		defer cancel()
		if in.consumer, err = in.link.js.Consumer(ctx, in.link.stream(in.queue), in.queue); err != nil {
			return nil, err
		}
	}
	message, err := in.consumer.Next(jetstream.FetchMaxWait(wait))
	if errors.Is(err, nats.ErrTimeout) {
		return nil, nil
	}
	return message, err
}

// rangeSubject names a range, which is all that its message says.
func (l *Link) rangeSubject(campaign string, r campaign.Range) string {
	return l.subject(rangesQueue, campaign, fmt.Sprintf("%d-%d", r.From, r.To))
}

func (l *Link) parseRangeSubject(subject string) (campaign string, r campaign.Range, ok bool) {
	campaign, numbers, _ := strings.Cut(strings.TrimPrefix(subject, l.subject(rangesQueue, "")), ".")
	_, err := fmt.Sscanf(numbers, "%d-%d", &r.From, &r.To)
	return campaign, r, err == nil && r.From < r.To && r.To-r.From <= maxRangeSize && l.rangeSubject(campaign, r) == subject
}
