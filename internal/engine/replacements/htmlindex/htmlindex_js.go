// Package htmlindex stands in for the tables of the Encoding Standard, which the browser has already.
package htmlindex

import (
	"errors"
	"syscall/js"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

// Get returns the encoding with a name. It can only decode.
func Get(name string) (found encoding.Encoding, err error) {
	defer func() {
		if recover() != nil { // the browser has thrown an exception
			err = errors.New("htmlindex: invalid encoding name")
		}
	}()
	browserEncoding(name).NewDecoder()
	return browserEncoding(name), nil
}

type browserEncoding string

func (browserEncoding) NewEncoder() *encoding.Encoder { return nil }

func (name browserEncoding) NewDecoder() *encoding.Decoder {
	return &encoding.Decoder{Transformer: &decoder{textDecoder: js.Global().Get("TextDecoder").New(string(name))}}
}

// A decoder is a [transform.Transformer] for one stream, around the browser's TextDecoder.
type decoder struct {
	transform.NopResetter
	textDecoder js.Value
	decoded     []byte // and not yet passed on
}

func (d *decoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	bytes := js.Global().Get("Uint8Array").New(len(src))
	js.CopyBytesToJS(bytes, src)
	options := js.Global().Get("Object").New()
	options.Set("stream", !atEOF)
	d.decoded = append(d.decoded, d.textDecoder.Call("decode", bytes, options).String()...)
	written = copy(dst, d.decoded)
	d.decoded = d.decoded[written:]
	if len(d.decoded) > 0 {
		err = transform.ErrShortDst
	}
	return written, len(src), err
}
