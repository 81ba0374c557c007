package record

// Every returns the states of all scopes, by scope and then highest rank first.
func (v *View[T]) Every(tx *Tx) ([]*T, error) {
	return v.query(tx, `scope != '' ORDER BY scope, rank DESC`)
}

// Scopes says how many scopes have a state, apart from the one with no name.
func (v *View[T]) Scopes(tx *Tx) (n int, err error) {
	err = tx.row(`SELECT count(DISTINCT scope) FROM states WHERE view = ? AND scope != ''`, v.Name).Scan(&n)
	return n, err
}
