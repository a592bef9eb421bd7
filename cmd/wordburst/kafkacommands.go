package main

type kafkaCommands struct {
	Publish publishCommand `cmd:"" help:"Send an archive's posts to a Kafka topic, in time order and keyed by thread."`
}
