package main

type liveCommands struct {
	Watch  watchCommand  `cmd:"" help:"Count a live forum without end: a topic, a pipe, or a growing file or folder."`
	Bursts burstsCommand `cmd:"" set:"min_posts=1" help:"List the times at which a word was used more than its own habit explains."`
}
