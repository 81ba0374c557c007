package hook

import (
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
)

// once notes a failure, and returns it as a notice unless this session has heard of it.
func (h Call) once(place store.Place, cause error) (notices []string) {
	if h.Part > 1 {
		return nil
	}
	message, session := mask.Text(cause.Error()), mask.Text(h.Event.Session)
	heard := false
	_ = place.FaultFile().Update(func(fault *store.Fault) { // if it cannot be kept, the person hears of it again
		if fault.Message != message {
			*fault = store.Fault{Message: message}
		}
		fault.Time, heard = time.Now(), slices.Contains(fault.Told, session)
		if h.Event.ReachesPerson && !heard {
			fault.Told = append(fault.Told[max(len(fault.Told)-20, 0):], session)
		}
	})
	if heard || !h.Event.ReachesPerson {
		return nil
	}
	return []string{message + ". `holdfast doctor` has more."}
}
