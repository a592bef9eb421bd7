// Command asm generates the vector routines of the package named by -pkg. Their
// plain twins there say what each computes.
package main

import (
	"flag"

	"github.com/mmcloughlin/avo/build"
)

var routines = map[string][]func(){
	"token": {classifyAVX2, flattenAVX2, flattenAVX512, hashAVX2, matchAVX2, compactAVX2},
	"fit":   {expAVX2},
	"recur": {binsAVX512},
	"seek":  {pairAVX2, pairAVX512, byteAVX512, lastByteAVX512},
	"ascii": {countAVX512, countPairsAVX512, lowerAVX512},
}

func main() {
	flag.Parse() // the flags are avo's
	build.ConstraintExpr("!purego")
	for _, routine := range routines[flag.Lookup("pkg").Value.String()] {
		routine()
	}
	build.Generate()
}
