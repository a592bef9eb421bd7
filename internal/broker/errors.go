package broker

import (
	"errors"
	"fmt"
	"time"

	"github.com/segmentio/kafka-go"
)

// The causes that errors.Is tells apart. The error that wraps one says what to do next.
var (
	ErrUnreachable = errors.New("the broker is unavailable")
	ErrNoTopic     = errors.New("the topic does not exist")
	ErrNoPartition = errors.New("the topic has no such partition")
	ErrLogin       = errors.New("the broker refused the login")
	ErrDenied      = errors.New("the broker denied access")
	ErrTLS         = errors.New("TLS failed")
	ErrCleartext   = errors.New("this SASL mechanism without TLS would send the password or token in the clear")
	ErrOffsetLost  = errors.New("the broker has deleted records that were not yet read")
	ErrBeyondEnd   = errors.New("the offset is beyond the end of the partition")
)

var errNoAnswer = errors.New("the broker's response left out the partition")

// throttled is how long a broker that enforces a quota asks us to wait. It is no outage.
type throttled time.Duration

func (t throttled) Error() string { return fmt.Sprint("throttled for ", time.Duration(t)) }

// An OffsetError reports an offset outside its partition. It wraps ErrOffsetLost or ErrBeyondEnd.
type OffsetError struct {
	Partition int
	Offset    int64
	Span      Span // what the partition holds now
}

func (e *OffsetError) Error() string {
	if e.Offset < e.Span.Start {
		return fmt.Sprintf("%v: offsets %d to %d of partition %d are lost to retention; "+
			"start again from what remains, and raise the topic's retention or read it more often",
			ErrOffsetLost, e.Offset, e.Span.Start-1, e.Partition)
	}
	return fmt.Sprintf("%v: offset %d, but partition %d ends at %d; "+
		"the topic was probably recreated or truncated, so discard the saved offsets and start again",
		ErrBeyondEnd, e.Offset, e.Partition, e.Span.End)
}

func (e *OffsetError) Unwrap() error {
	if e.Offset < e.Span.Start {
		return ErrOffsetLost
	}
	return ErrBeyondEnd
}

// Loss returns the error within err that wraps ErrOffsetLost, or nil.
func Loss(err error) *OffsetError {
	if loss, ok := errors.AsType[*OffsetError](err); ok && errors.Is(loss, ErrOffsetLost) {
		return loss
	}
	return nil
}

// A TooLargeError lists the messages that a write left out for their size.
// All the others were written.
type TooLargeError struct {
	Messages []Message
}

func (e *TooLargeError) Error() string {
	first, others := e.Messages[0], ""
	if len(e.Messages) > 1 {
		others = fmt.Sprintf(", as are %d more", len(e.Messages)-1)
	}
	return fmt.Sprintf("the message with key %.100q is too large at %d bytes%s: shorten it, or raise the topic's max.message.bytes",
		first.Key, first.size(), others)
}

// codeError returns the error for a response's error code, which is nil for 0.
func codeError(code int16) error {
	if code == 0 {
		return nil
	}
	return kafka.Error(code)
}

func isAny(err error, targets ...error) bool {
	for _, target := range targets {
		if errors.Is(err, target) {
			return true
		}
	}
	return false
}

func hasType[E error](err error) bool {
	var target E
	return errors.As(err, &target)
}
