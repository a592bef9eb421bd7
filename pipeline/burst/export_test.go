package burst

func (d *Detector) KnownWords() int { return len(d.words.habits) }
