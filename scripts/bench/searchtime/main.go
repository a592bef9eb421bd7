// Command searchtime prints the seconds from opening a report until it has drawn the answer to a search.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/chromedp"

	"wordburst/internal/browsertest"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: searchtime REPORT.html WORD")
	}
	path, err := filepath.Abs(args[0])
	if err != nil {
		return err
	}
	tab, stop, err := browsertest.Start(context.Background())
	if err != nil {
		return err
	}
	defer stop()
	if err := chromedp.Do(tab, chromedp.Navigate("about:blank")); err != nil { // the browser's own start is not timed
		return err
	}
	start := time.Now()
	err = chromedp.Do(tab, chromedp.Navigate(browsertest.FileURL(path)), chromedp.Focus(chromedp.CSS("#words .search")), chromedp.KeyEvent(args[1]),
		chromedp.Poll[chromedp.Void](fmt.Sprintf("document.querySelector('#words tbody button').textContent === %q", args[1])),
		chromedp.Evaluate[chromedp.Void]("new Promise(requestAnimationFrame)", chromedp.EvalAwaitPromise))
	fmt.Println(time.Since(start).Seconds())
	return err
}
