package history

import "github.com/holdfast/holdfast/internal/record"

// Count says how many sessions were imported.
func Count(tx *record.Tx) (int, error) { return View.Count(tx, scope) }
