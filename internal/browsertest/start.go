// Package browsertest drives headless Chromium, for tests and benchmarks of pages.
package browsertest

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
)

// Start returns the context of a tab in the chromium on PATH, which stop closes.
func Start(parent context.Context) (tab context.Context, stop func(), err error) {
	program, err := exec.LookPath("chromium")
	if err != nil {
		return nil, nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WindowSize(1280, 900),
		chromedp.WSURLReadTimeout(time.Minute), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	for _, quiet := range []string{"disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(quiet, true))
	}
	browser, stopBrowser := chromedp.NewExecAllocator(parent, options...)
	tab, closeTab := chromedp.NewContext(browser)
	return tab, func() { closeTab(); stopBrowser() }, nil
}

// FileURL returns the address of an absolute path.
func FileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
