package lane

import "wordburst/pipeline/collate"

// A run is the latest posts of one file and time. A stream cannot look further back to rank a post among its ties.
type run struct {
	file   collate.Key
	time   int64
	offset int64
	tie    uint32
}

func (r *run) rank(p *collate.Post) {
	if p.Ranked || p.ID != "" || p.Mail { // only rows with no id need it
		return
	}
	file := collate.KeyOf([]byte(p.Origin.File))
	if file == r.file && p.Time == r.time && p.Offset > r.offset {
		p.Tie = r.tie + 1
	}
	*r = run{file, p.Time, p.Offset, p.Tie}
}
