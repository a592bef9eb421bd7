package main

type pictureCommands struct{}
