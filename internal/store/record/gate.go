package record

// Gate decides whether a file that verifies belongs in a store. All of it runs under the import's lock.
type Gate interface {
	Open(*Tx) error // before the first event
	See(Event)
	Verdict() error // after the last
}

// FirstOrigin is the origin of the event that arrived first, or empty. An export keeps that order.
func (tx *Tx) FirstOrigin() (string, error) {
	tips, err := tx.Tips()
	if len(tips) == 0 {
		return "", err
	}
	return tips[0].Origin, err
}
