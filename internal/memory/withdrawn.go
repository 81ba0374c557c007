package memory

import "github.com/holdfast/holdfast/internal/record"

// WithdrawnIn is [Withdrawals] for one session alone, given by its subject, or with "" for the project.
func WithdrawnIn(tx *record.Tx, session string) ([]Withdrawal, error) {
	entries, err := View.In(tx, retiredScope+scopeOf(session), withdrawalLimit)
	if err != nil || session == "" { // nothing is captured for the project, so nothing there is replaced
		return withdrawalsOf(entries), err
	}
	inForce, err := View.In(tx, session, record.All)
	return withdrawalsOf(append(entries, inForce...)), err
}
