package record

// Count says how many events a filter chooses. With a subject it reads only an index.
func (tx *Tx) Count(f Filter) (n int, err error) {
	clause, args := f.clause()
	err = tx.row(`SELECT count(*) FROM (SELECT 1 FROM events `+clause+`)`, args...).Scan(&n)
	return n, err
}
