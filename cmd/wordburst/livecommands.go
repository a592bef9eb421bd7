package main

type liveCommands struct{}
