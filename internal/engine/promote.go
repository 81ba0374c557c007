package engine

import (
	"path/filepath"

	"github.com/holdfast/holdfast/internal/govern"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/review"
)

// Promote checks a request and gives its operation. With no file named, a rule
// goes to the instruction files that this project's hosts load.
func Promote(p *project.Project, request review.Promotion) (op govern.Operation, err error) {
	if err := request.Check(); err != nil {
		return op, err
	}
	if request.Undo {
		return review.Demote(p, request.Ref), nil
	}
	files := make([]string, len(request.Files))
	for i, file := range request.Files {
		if files[i], err = filepath.Abs(file); err != nil {
			return op, err
		}
	}
	if request.To == review.ToInstructions && len(files) == 0 {
		files, err = InstructionTargets(p)
	}
	request.Files = files
	return review.Promote(p, request), err
}
