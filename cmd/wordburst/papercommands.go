package main

type paperCommands struct {
	Keywords keywordsCommand `cmd:"" help:"Rank the words that characterise a corpus."`
	Classes  classesCommand  `cmd:"" help:"Relate β to semantic class and frequency."`
	Compare  compareCommand  `cmd:"" help:"Set corpora side by side, and find the words whose β differs."`
	Simulate simulateCommand `cmd:"" help:"Generate text or positions from the paper's model."`
}
