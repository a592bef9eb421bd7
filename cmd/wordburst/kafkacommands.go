package main

type kafkaCommands struct{}
