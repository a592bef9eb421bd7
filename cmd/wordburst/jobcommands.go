package main

type jobCommands struct{}
