package output

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"wordburst/internal/broker"
	"wordburst/internal/objects"
	"wordburst/pipeline"
	"wordburst/source/files"
)

// CheckPaths refuses outputs that cannot be written, or would replace an input or each other.
func CheckPaths(inputs []string, outputs ...string) error {
	outputs = slices.DeleteFunc(slices.Clone(outputs), func(path string) bool { return path == "" || path == "-" })
	for i, path := range outputs {
		if broker.IsAddress(path) {
			return pipeline.Usagef("only a table can go to a topic: give this output a file")
		} else if folder, err := os.Stat(filepath.Dir(path)); !objects.IsS3(path) && (err != nil || !folder.IsDir()) {
			return pipeline.Usagef("cannot write %s: there is no folder %s", path, filepath.Dir(path))
		}
		if slices.ContainsFunc(outputs[:i], func(other string) bool { return filepath.Clean(other) == filepath.Clean(path) }) {
			return pipeline.Usagef("%s is named as an output twice", path)
		}
		existing, err := os.Stat(path)
		if err == nil && existing.IsDir() {
			return pipeline.Usagef("cannot write %s: it is a folder", path)
		} else if err == nil && existing.Mode().IsRegular() && slices.ContainsFunc(inputs, isFile(existing)) {
			return pipeline.Usagef("%s is an input: give the output another name", path)
		}
	}
	return nil
}

// CheckObjects refuses those outputs in object storage that are inputs, or that the server would not take.
func CheckObjects(ctx context.Context, inputs, outputs []string) error {
	for _, name := range outputs {
		if !objects.IsS3(name) {
			continue
		} else if slices.Contains(inputs, name) {
			return pipeline.Usagef("%s is an input: give the output another name", name)
		} else if err := objects.From(ctx).CheckWritable(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

func isFile(file os.FileInfo) func(path string) bool {
	return func(path string) bool {
		info, err := os.Stat(path)
		if path == "-" {
			info, err = os.Stdin.Stat()
		}
		return err == nil && os.SameFile(file, info)
	}
}

// CheckFound refuses an output that was found in an input folder. Words and summaries
// look like any other input, so it may be a last run's output or the only copy of a text.
func CheckFound(found []*files.File, outputs []string) error {
	var existing []os.FileInfo
	for _, path := range outputs {
		if info, err := os.Stat(path); path != "-" && err == nil {
			existing = append(existing, info)
		}
	}
	if info, err := os.Stdout.Stat(); err == nil { // as in >> DIR/words.txt
		existing = append(existing, info)
	}
	for _, f := range found {
		if objects.IsS3(f.Name) && slices.Contains(outputs, f.Name) || slices.ContainsFunc(existing, func(output os.FileInfo) bool {
			return output.Mode().IsRegular() && output.Size() == f.Size && isFile(output)(f.Path)
		}) {
			return pipeline.Usagef("%s is both an output and, in its folder, an input: write elsewhere, or pass it over with --exclude", f.Name)
		}
	}
	return nil
}
