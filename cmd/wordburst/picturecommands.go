package main

type pictureCommands struct {
	Report reportCommand `cmd:"" help:"Write one HTML page to explore, which works offline."`
	Plot   plotCommand   `cmd:"" help:"Draw one figure as SVG, PNG or PDF."`
}
