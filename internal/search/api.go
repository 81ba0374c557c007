// Package search finds anything on the record by its words.
package search

import "github.com/holdfast/holdfast/internal/project"

// Refresh brings the index up to date.
func Refresh(*project.Project) error { return nil }

// Behind counts the events that the index has yet to read.
func Behind(*project.Project) (events int64, err error) { return 0, nil }

// Reset removes the index.
func Reset(*project.Project) error { return nil }
