package main

type paperCommands struct{}
