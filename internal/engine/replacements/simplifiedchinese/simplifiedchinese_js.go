// Package simplifiedchinese stands in for the tables of two encodings that the browser decodes itself.
package simplifiedchinese

import "golang.org/x/text/encoding"

// GBK and GB18030 are nil.
var GBK, GB18030 encoding.Encoding
