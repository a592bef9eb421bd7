package main

type liveCommands struct {
	Watch watchCommand `cmd:"" help:"Count a live forum without end: a topic, a pipe, or a growing file or folder."`
}
