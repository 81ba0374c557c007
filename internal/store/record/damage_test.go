package record

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// smallRecord has two origins, both chains, an unknown kind and a purge.
func smallRecord(t testing.TB, random *rand.Rand, events int) *Store {
	s, other := newStore(t), newStore(t)
	write(t, other, "a", "from elsewhere")
	purgeEvent(t, s, write(t, s, "c", "purged"))
	importInto(t, s, exported(t, other, nil))
	for range events {
		add(t, s, Draft{
			Chain: pick(random, Private, Shared), Kind: pick[Kind](random, "note", "note", "unknown"),
			Author: pick(random, User, Agent, Observed), Subject: pick(random, "a", "b"),
			Body: note{pick(random, "plain", "résumé 日本 🙂", "a \"quote\"\n<b>\\", "\u2028\ufffd")},
		})
	}
	return s
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// eachSmallExport gives whole exports, and ones with bodies left out.
func eachSmallExport(t *testing.T, seeds int, test func(random *rand.Rand, file string)) {
	for seed := range seeds {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		file := exported(t, smallRecord(t, random, 2+seed), func(e Event) bool { return seed%2 == 0 || e.Subject == "b" })
		if report := checked(t, file); !report.OK {
			t.Fatal(seed, report)
		}
		test(random, file)
	}
}

func fails(t *testing.T, lines ...string) Problem {
	t.Helper()
	report := checked(t, strings.Join(lines, ""))
	if report.OK {
		t.Fatalf("this verifies:\n%s", strings.Join(lines, ""))
	}
	return report.Problems[0]
}

func TestEveryDamagedByteOfAnExportFails(t *testing.T) {
	eachSmallExport(t, 2, func(random *rand.Rand, file string) {
		for i := range len(file) - 1 { // the last line feed carries nothing
			fails(t, file[:i], string([]byte{file[i] ^ 1<<random.IntN(8)}), file[i+1:])
			fails(t, file[:i], file[i+1:])
			if problem := fails(t, file[:i]); problem.Fault != Cut {
				t.Fatalf("a cut at byte %d: %v", i, problem)
			}
		}
	})
}

func TestEveryDamagedFieldOfAnExportFailsOnItsLine(t *testing.T) {
	eachSmallExport(t, 4, func(_ *rand.Rand, file string) {
		lines := linesOf(file)
		for i, line := range lines {
			with := func(old, replacement string) string {
				return strings.Join(lines[:i], "") + strings.Replace(line, old, replacement, 1) + strings.Join(lines[i+1:], "")
			}
			var fields map[string]json.RawMessage
			must(t, json.Unmarshal([]byte(line), &fields))
			for name, value := range fields {
				field := fmt.Sprintf("%q:%s", name, value)
				for _, damaged := range []string{
					fmt.Sprintf("%q:%s", name, changed(string(value))), fmt.Sprintf("%q:null", name), `"extra":1`,
					field + "," + field, field + `,"extra":1`, strings.ToUpper(field[:2]) + field[2:],
				} {
					if problem := fails(t, with(field, damaged)); problem.Line != i+1 && i < len(lines)-1 {
						t.Fatalf("%s on line %d: %v", damaged, i+1, problem)
					}
				}
			}
			if salt := strings.Index(line, `,"salt"`); salt >= 0 {
				failsAs(t, with(line[salt:], "}\n"), Missing, i+1)
			}
		}
	})
}

// changed gives another JSON value of the same type.
func changed(value string) string {
	switch {
	case value == "[]":
		return "[{}]"
	case value[0] == '[':
		return "[]"
	case value[0] != '"':
		return value + "0"
	case value[1] == 'a':
		return `"b` + value[2:]
	}
	return `"a` + value[2:]
}

func TestEveryDropSwapAndRepeatInAnExportFails(t *testing.T) {
	eachSmallExport(t, 4, func(_ *rand.Rand, file string) {
		lines := linesOf(file)
		for i := range lines {
			fails(t, slices.Delete(slices.Clone(lines), i, i+1)...)
			for j := range len(lines) + 1 {
				fails(t, slices.Insert(slices.Clone(lines), j, lines[i])...)
			}
			for j := range i {
				swapped := slices.Clone(lines)
				swapped[i], swapped[j] = lines[j], lines[i]
				if problem := fails(t, swapped...); problem.Line != j+1 {
					t.Fatalf("lines %d and %d swapped: %v", j+1, i+1, problem)
				}
				swapped[i] = strings.Replace(swapped[i], fmt.Sprintf(`"n":%d,`, j+1), fmt.Sprintf(`"n":%d,`, i+1), 1)
				swapped[j] = strings.Replace(swapped[j], fmt.Sprintf(`"n":%d,`, i+1), fmt.Sprintf(`"n":%d,`, j+1), 1)
				fails(t, swapped...)
			}
		}
	})
}

func column(t *testing.T, s *Store, query string) (values []string) {
	must(t, s.Read(func(tx *Tx) error {
		return tx.each(func(rows *sql.Rows) error {
			values = append(values, "")
			return rows.Scan(&values[len(values)-1])
		}, query)
	}))
	return values
}

// damages lists statements that each change one column of one row, or drop a row.
func damages(t *testing.T, s *Store) (statements []string) {
	for _, table := range []string{"chains", "events", "states"} {
		names := column(t, s, `SELECT name FROM pragma_table_info('`+table+`') WHERE name != 'pos'`)
		for _, row := range column(t, s, `SELECT rowid FROM `+table) {
			statements = append(statements, fmt.Sprintf(`DELETE FROM %s WHERE rowid = %s`, table, row))
			for _, name := range names {
				for _, value := range []string{`@ + 1`, `@ - 1`, `'x'`, `''`, `NULL`, `CAST(@ || 'a' AS BLOB)`, `substr(@, 2)`} {
					value = strings.ReplaceAll(value, "@", name)
					statements = append(statements, fmt.Sprintf(
						`UPDATE OR IGNORE %s SET %s = %s WHERE rowid = %s AND %[2]s IS NOT %[3]s AND %[2]s IS NOT NULL AND (%[3]s IS NOT NULL OR '%[2]s' != 'id')`,
						table, name, value, row))
				}
			}
		}
	}
	return append(statements,
		`UPDATE events SET pos = -pos`,
		`UPDATE events SET body = '{}' WHERE body IS NULL`,
		`UPDATE events SET salt = randomblob(16) WHERE salt IS NULL`,
		`UPDATE events SET kind = CAST(kind AS BLOB) WHERE pos = 1`,
		`UPDATE events SET subject = CAST(subject AS BLOB) WHERE pos = 2`,
		`UPDATE states SET name = CAST(name AS BLOB)`,
		`INSERT INTO states VALUES ('', 'note', '', 'x', 0, '{}', '', 0, 0)`,
		`INSERT INTO chains VALUES (99, 'other', 'shared', 0, zeroblob(32), 1 << 52)`,
		`INSERT INTO chains SELECT 99, origin, name, seq, hash, time FROM chains LIMIT 1`)
}

func TestEveryDamagedColumnOfAStoreFails(t *testing.T) {
	for seed := range 2 {
		s := smallRecord(t, rand.New(rand.NewPCG(uint64(seed), 0)), 2+seed)
		w, _, err := s.readWitness()
		must(t, err)
		tried := 0
		for _, statement := range damages(t, s) {
			must(t, stopped(s.Write(Quick, func(tx *Tx) error {
				result, err := tx.repeat(statement)
				if err != nil && strings.Contains(err.Error(), "datatype mismatch") {
					return errStop
				}
				must(t, err)
				if rows, _ := result.RowsAffected(); rows == 0 {
					return errStop
				}
				tried++
				c := newChecker("")
				if err := tx.verify(c, w); !errors.Is(err, ErrDamaged) && (err != nil || c.finish().OK) {
					t.Errorf("seed %d: %s: %v", seed, statement, err)
				}
				return errStop // rolls the damage back
			})))
		}
		if verifies(t, s, true); tried < 400 {
			t.Fatalf("only %d statements changed a row", tried)
		}
	}
}
