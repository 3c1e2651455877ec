package canvas

import "os"

// Touching fresh memory costs a third of the time to draw a figure, so images are reused.
var sparePixels = make(chan []byte, 2)

// usualBytes holds a 12-inch figure of two rows of panels at the default resolution.
const usualBytes = 16 << 20

// takePixels returns n bytes with any contents.
func takePixels(n int) []byte {
	if n > usualBytes/4 && n <= usualBytes {
		select {
		case pixels := <-sparePixels:
			return pixels[:n]
		default:
			return make([]byte, n, usualBytes)
		}
	}
	return make([]byte, n)
}

func returnPixels(pixels []byte) {
	if cap(pixels) == usualBytes {
		select {
		case sparePixels <- pixels:
		default:
		}
	}
}

// WarmUp does ahead of time what the first figures would otherwise wait for.
func WarmUp() {
	regular()
	bold()
	for range cap(sparePixels) - len(sparePixels) {
		pixels := make([]byte, usualBytes)
		for i := 0; i < len(pixels); i += os.Getpagesize() {
			pixels[i] = 1
		}
		returnPixels(pixels)
	}
}
