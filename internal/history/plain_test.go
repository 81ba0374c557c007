package history

import (
	"testing"
	"time"
)

func TestTimesInOtherSpellings(t *testing.T) {
	want := time.Date(2023, 5, 8, 13, 56, 0, 0, time.UTC)
	for _, s := range []string{
		"2023-05-08T13:56:00Z", "2023-05-08 13:56:00", "2023-05-08t13:56:00.000z", "2023/05/08 13:56", "2023-05-08 15:56:00 +0200",
		"2023-05-08 13:56:00 UTC", "Mon, 08 May 2023 13:56:00 GMT", "1683554160", "1683554160000", "20230508T135600Z",
	} {
		if got, err := parseTime(s); err != nil || !got.Equal(want) {
			t.Errorf("%s reads as %v, %v", s, got, err)
		}
	}
	if got, err := parseTime("05/08/2023"); err == nil {
		t.Errorf("May or August was guessed: %v", got)
	}
}
