package spill

import (
	"encoding/binary"
	"runtime"
)

const (
	keyBytes   = 8
	writeBytes = 256 << 10
)

// A Log holds records, each a key and some bytes, in the order in which they were added.
// One goroutine adds them, and then any number may read. A short log makes no file.
type Log struct {
	budget  *Budget
	file    *file
	written int64
	tail    []byte
}

// NewLog returns an empty log.
func (b *Budget) NewLog() *Log { return &Log{budget: b} }

// Add copies a record to the end.
func (l *Log) Add(key uint64, data []byte) {
	l.tail = binary.AppendUvarint(binary.LittleEndian.AppendUint64(l.tail, key), uint64(len(data)))
	l.write(data)
}

func (l *Log) write(data []byte) {
	l.tail = append(l.tail, data...)
	if len(l.tail) < writeBytes {
		return
	}
	if l.written == 0 {
		l.file = l.budget.create()
		runtime.AddCleanup(l, l.budget.release, l.file) // for one whose last reader is not known
	}
	if l.file != nil {
		if err := l.file.writeAt(l.tail, l.written); err != nil {
			l.budget.Fail(err)
		}
	}
	l.written, l.tail = l.written+int64(len(l.tail)), l.tail[:0]
}

// Len returns the bytes taken so far, which is where the next record starts.
func (l *Log) Len() int64 { return l.written + int64(len(l.tail)) }

// Records returns all records so far.
func (l *Log) Records() Records { return l.Section(0, l.Len()) }

// Section returns the records that were added between two values of [Log.Len].
func (l *Log) Section(from, to int64) Records {
	return Records{log: l, runs: []run{{from, to}}, readBytes: writeBytes}
}

// Close releases the log's file before its budget does.
func (l *Log) Close() { l.budget.release(l.file) }

func (l *Log) readAt(data []byte, offset int64) (ok bool) {
	if l.budget.Err() != nil {
		return false
	}
	inFile := min(int64(len(data)), max(0, l.written-offset))
	copy(data[inFile:], l.tail[max(0, offset-l.written):])
	if inFile == 0 {
		return true
	}
	err := l.file.readAt(data[:inFile], offset)
	if err != nil {
		l.budget.Fail(err)
	}
	return err == nil
}
