// Command asm generates the vector routines of the package named by -pkg. Their
// plain twins there say what each computes.
package main

import (
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

type mem = operand.Mem

var routines = map[string][]func(){
	"token": {classify, flatten, flattenWide, hash, match, compact},
	"fit":   {exp},
	"recur": {bins, pick},
	"seek":  {pair, pairWide, firstByte, lastByte},
	"ascii": {count, countPairs, lower},
}

func main() {
	build.ConstraintExpr("!purego")
	for _, routine := range routines[os.Args[len(os.Args)-1]] {
		routine()
	}
	build.Generate()
}
