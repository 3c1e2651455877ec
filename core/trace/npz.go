package trace

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
	"codeberg.org/sbinet/npyio/npz"
	"gonum.org/v1/gonum/mat"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/internal/humanize"
)

// MaxFileBytes is the size of the largest file that [Step.Check] is given.
const MaxFileBytes = 1 << 30

// Encode returns the arrays as an .npz file.
func (s *Step) Encode() ([]byte, error) {
	var out bytes.Buffer
	archive := npz.NewWriter(&out)
	for _, array := range s.Arrays {
		var err error
		if array.Name == costName {
			err = archive.Write(array.Name+".npy", array.Values.At(0, 0))
		} else {
			err = archive.Write(array.Name+".npy", array.Values)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// A savedArray is an array of a student's file.
type savedArray struct {
	shape     []int
	values    []float64 // row by row; nil unless there are as many as expected
	isFloat32 bool
}

// readArchive reads the arrays whose sizes are given, by name, and lists the names of the others.
func readArchive(file []byte, sizes map[string]int) (arrays map[string]savedArray, others []string, err error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, nil, diag.Newf("this is not a whole .npz file").Hint("write it with np.savez or np.savez_compressed")
	}
	arrays = map[string]savedArray{}
	for _, entry := range archive.File {
		name := strings.TrimSuffix(entry.Name, ".npy")
		array, err := readArray(entry, sizes[name])
		if errors.Is(err, errObjects) {
			return nil, nil, diag.Newf("%s holds Python objects, such as a dict or None, and not numbers", humanize.Printable(name)).
				Hint("pass each array by its name, as in np.savez(path, Z1=Z1), or a dict of them as **arrays")
		}
		if sizes[name] == 0 {
			others = append(others, humanize.Printable(name))
			continue
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s cannot be read: %w", name, err)
		}
		arrays[name] = array
	}
	return arrays, others, nil
}

var errObjects = errors.New("an array of objects")

// readArray reads an array's shape, and its values too if it has that many.
func readArray(entry *zip.File, size int) (array savedArray, err error) {
	defer func() {
		if recover() != nil { // as the library does on a header that is cut short
			err = errors.New("its header is damaged")
		}
	}()
	source, err := entry.Open()
	if err != nil {
		return array, err
	}
	defer source.Close()
	reader, err := npy.NewReader(source)
	if err != nil {
		return array, err
	}
	header := reader.Header.Descr
	dtype := strings.TrimLeft(strings.Trim(header.Type, "'"), "<>|=")
	if dtype == "O" {
		return array, errObjects
	}
	if dtype != "f8" && dtype != "f4" && strings.IndexAny(dtype, "biu") != 0 {
		return array, fmt.Errorf("its dtype is %s, where float64 or float32 is needed", humanize.Printable(header.Type))
	}
	array = savedArray{shape: header.Shape, isFloat32: dtype == "f4"}
	count := 1.0 // in floating point, so that no shape overflows it
	for _, length := range header.Shape {
		count *= float64(length)
	}
	if size == 0 || count != float64(size) {
		return array, nil
	}
	var data npy.Array
	if err := reader.Read(&data); err != nil {
		return array, err
	}
	array.values = toFloat64(reflect.ValueOf(data.Data()))
	if header.Fortran && len(header.Shape) == 2 {
		array.values = transposed(array.values, header.Shape[1], header.Shape[0])
	}
	return array, nil
}

// toFloat64 converts a number or a Boolean of any type, or a slice of them.
func toFloat64(v reflect.Value) []float64 {
	switch {
	case v.Kind() == reflect.Slice:
		values := make([]float64, 0, v.Len())
		for i := range v.Len() {
			values = append(values, toFloat64(v.Index(i))...)
		}
		return values
	case v.Kind() != reflect.Bool:
		return []float64{v.Convert(reflect.TypeFor[float64]()).Float()}
	case v.Bool():
		return []float64{1}
	}
	return []float64{0}
}

// transposed returns the transpose of a matrix, both stored row by row.
func transposed(values []float64, rows, columns int) []float64 {
	return mat.DenseCopyOf(mat.NewDense(rows, columns, values).T()).RawMatrix().Data
}
