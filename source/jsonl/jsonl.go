// Package jsonl writes posts as JSON Lines in wordburst's own schema, and reads them back.
package jsonl

import "wordburst/source/rows"

// Format reads what [Append] writes, and any other JSON Lines.
var Format = rows.JSONLines
