package files

import (
	"cmp"
	"context"
	"errors"

	"wordburst/source"
	"wordburst/source/text"
)

// A decoding is what a decoder makes of a followed file as it now stands.
type decoding struct {
	decoder *source.Decoder
	format  source.Format // [text.Lines] for running text
	start   int64         // of the first record
	refusal string

	inPlace    bool // its records are the file's own bytes
	appendable bool
	guessed    bool
}

// decodingOf returns nil for a file that has been identified and needs no decoder.
func (o *Options) decodingOf(ctx context.Context, f *File, c *content) (*decoding, error) {
	if f.decoder == nil || f.ours {
		return nil, nil
	}
	mark, _ := text.ByteOrderMark(c.head)
	transcoded := o.encodingOf(c.head) != nil
	decoded, err := o.decode(ctx, f, c)
	refusal, refused := errors.AsType[source.Refusal](err)
	switch {
	case f.Format != nil && (refused || decoded.Format == f.Format): // an odd first line must not end a stream
		return nil, nil
	case refused:
		return &decoding{refusal: string(refusal)}, nil
	case err != nil:
		return nil, err
	case decoded.Tokenised:
		return &decoding{refusal: f.decoder.Title + ", which cannot be followed: give it to a job (wordburst run)"}, nil
	}
	d := &decoding{decoder: f.decoder, format: cmp.Or(decoded.Format, text.Lines), appendable: decoded.Appendable, guessed: decoded.Guessed}
	if decoded.Appendable && decoded.Verbatim && !transcoded {
		d.inPlace, d.start = true, int64(mark+decoded.Skip)
	}
	return d, nil
}

// needsCopy reports whether the records are read from a decoded copy of the file.
func (d *decoding) needsCopy() bool { return d != nil && d.format != nil && !d.inPlace }

// recognise returns a followed file with its kind and format. Its decoding may be nil.
func (o *Options) recognise(name string, size int64, head []byte, d *decoding) *File {
	f := &File{Name: name, Size: size, Kind: Text}
	if d == nil {
		o.identify(f, head)
		return f
	}
	f.foreign, f.guessed, f.Start = d.refusal, d.guessed, d.start
	if d.format != nil && d.format != text.Lines {
		f.Kind, f.Format = Posts, d.format
	}
	return f
}
