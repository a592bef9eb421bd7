package group

import (
	"fmt"
	"slices"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/source/kafka"
	"wordburst/pipeline/collate"
	"wordburst/source"
)

// evidence is what a sample of records shows of their keys. Any key will do that
// a thread's posts share, such as that of their forum.
type evidence struct {
	converter *kafka.Converter
	options   source.Options
	parser    source.Parser
	holders   map[string]string        // the key of the last post to name an id
	stays     map[string]map[int]*stay // by key and partition

	clues, keyless, rekeyed int
}

// A stay is when a key's records went to one partition.
type stay struct {
	first, last time.Time
	records     int
}

func newEvidence(converter *kafka.Converter, options source.Options) *evidence {
	return &evidence{converter: converter, options: options, holders: map[string]string{}, stays: map[string]map[int]*stay{}}
}

func (e *evidence) add(partition int, record broker.Record) {
	post, isPost := e.parse(partition, record)
	if isPost && len(record.Key) == 0 {
		e.clues++
		e.keyless++
	} else if isPost {
		e.link(string(record.Key), slices.Concat(post.Parents, [][]byte{post.Thread, post.ID}))
		e.noteStay(string(record.Key), partition, record.Time)
	}
}

func (e *evidence) parse(partition int, record broker.Record) (post source.Post, isPost bool) {
	converted := e.converter.Convert(partition, record)
	if e.parser == nil {
		e.parser = converted.Format.NewParser(e.options)
	}
	isPost = e.parser.Parse(converted.Data, &post)
	return post, isPost && post.Dropped == ""
}

// link compares a post's key with those of the posts that have named the same ids.
func (e *evidence) link(key string, ids [][]byte) {
	var others []string
	for _, id := range ids {
		if other, named := e.holders[string(id)]; named {
			others = append(others, other)
		}
	}
	if len(others) > 0 {
		e.clues++
	}
	if slices.ContainsFunc(others, func(other string) bool { return other != key }) {
		e.rekeyed++
	}
	for _, id := range ids {
		if len(id) > 0 && !collate.KeyOf(id).IsPlaceholder() {
			e.holders[string(id)] = key
		}
	}
}

func (e *evidence) noteStay(key string, partition int, when time.Time) {
	if e.stays[key] == nil {
		e.stays[key] = map[int]*stay{}
	}
	if e.stays[key][partition] == nil {
		e.stays[key][partition] = &stay{first: when}
	}
	e.stays[key][partition].last = when
	e.stays[key][partition].records++
}

// strays returns how many posts show the commonest fault, and that fault in words.
func (e *evidence) strays() (int, string) {
	dealt := 0
	for _, stays := range e.stays {
		dealt += overlapping(stays)
	}
	switch max(e.keyless, e.rekeyed, dealt) {
	case e.keyless:
		return e.keyless, fmt.Sprint(e.keyless, " have no key")
	case e.rekeyed:
		return e.rekeyed, fmt.Sprint(e.rekeyed, " have another key than a post of the same thread")
	}
	return dealt, fmt.Sprint(dealt, " have a key that went to several partitions at once")
}

// overlapping counts the records of stays that overlap. A key that has moved to an added partition has none.
func overlapping(stays map[int]*stay) (records int) {
	for _, a := range stays {
		for _, b := range stays {
			if a != b && !a.first.After(b.last) && !b.first.After(a.last) {
				records += a.records
				break
			}
		}
	}
	return records
}
