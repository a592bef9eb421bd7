//go:build !linux

package files

import "os"

func widenPipe(*os.File) {}
