package web

import (
	"net/http"
	"net/url"
	"strconv"
)

// pager is one page of a long list, for the template "pager".
type pager struct {
	Number, Last   int
	Previous, Next int        // 0 at an end
	Query          url.Values // what the list is narrowed by
}

// Link is the address of one of the pages.
func (p pager) Link(number int) string {
	query := url.Values{"page": {strconv.Itoa(number)}}
	for name := range p.Query {
		if value := p.Query.Get(name); value != "" {
			query.Set(name, value)
		}
	}
	return "?" + query.Encode()
}

// pageAsked is the page that the address names, from 1.
func pageAsked(r *http.Request) int {
	n, _ := strconv.ParseInt(r.FormValue("page"), 10, 24)
	return max(int(n), 1)
}

func pagerOf(number, size, total int) pager {
	p := pager{Last: max((total+size-1)/size, 1)}
	p.Number = min(number, p.Last)
	p.Previous = p.Number - 1
	if p.Number < p.Last {
		p.Next = p.Number + 1
	}
	return p
}

// paged cuts out the page that the address names. One past the end is the last.
func paged[T any](r *http.Request, all []T, size int) ([]T, pager) {
	p := pagerOf(pageAsked(r), size, len(all))
	return all[(p.Number-1)*size : min(p.Number*size, len(all))], p
}
