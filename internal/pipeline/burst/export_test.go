package burst

func (d *Detector) KnownWords() int { return len(d.words.habits) }

func (d *Detector) Episodes() int { return len(d.episodes.byWord) }

func (d *Detector) Remember(closed Alert) { d.history.add(closed) }
