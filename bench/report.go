//go:build linux

package main

import (
	"fmt"
	"os"
	"slices"
	"text/tabwriter"
)

const targetSetting = "100000 events"

// mostGrowth is how much slower than at targetSetting a hook may be on a larger store.
const mostGrowth = 1.1

// verdict holds a subject to its target, and a hook in any other setting to its own time at targetSetting.
func verdict(s *subject, all []*subject) string {
	base, limit, of := all[0], s.target, "the empty program"
	if s.setting != targetSetting {
		i := slices.IndexFunc(all, func(other *subject) bool { return other.name == s.name && other.setting == targetSetting })
		if i < 0 || !s.hook {
			return ""
		}
		base, limit, of = all[i], mostGrowth, targetSetting
	}
	if limit == 0 {
		return ""
	}
	ratio, outcome := float64(s.percentile(50))/float64(base.percentile(50)), "met"
	if ratio > limit {
		outcome = "MISSED"
	}
	return fmt.Sprintf("%s: %.2f x %s, at most %g", outcome, ratio, of, limit)
}

func reportSpeed(dir string, subjects []*subject) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "case\twith\tmedian ms\tratio\t90th percentile\tpeak MB\ttarget")
	unit := float64(subjects[0].percentile(50))
	for _, s := range subjects {
		memory := ""
		if s.hook {
			peak, err := s.peakMegabytes(dir)
			if err != nil {
				return err
			}
			memory = fmt.Sprintf("%.1f", peak)
		}
		median := s.percentile(50)
		fmt.Fprintf(table, "%s\t%s\t%.2f\t%.2f\t%.1f\t%s\t%s\n", s.name, s.setting, median.Seconds()*1000,
			float64(median)/unit, float64(s.percentile(90))/unit, memory, verdict(s, subjects))
	}
	return table.Flush()
}

func reportStores(stores []*testStore) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nevents\trecord, bytes an event\tindex\tMB for a million tool calls\timport, µs a turn\tx a bare FTS5 insert\tpeak MB")
	for _, s := range stores {
		d, i := s.disk, s.importing
		fmt.Fprintf(table, "%d\t%d\t%d\t%d\t%.0f\t%.1f\t%.0f\n", s.events, d.record/d.events, d.index/d.events, (d.record+d.index)/d.toolCalls,
			i.took.Seconds()*1e6/float64(s.events), i.ratio(), i.megabytes)
	}
	return table.Flush()
}
