package cli

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// declarations is the program's kinds of event and its structs, each by PACKAGE.NAME.
type declarations struct {
	kinds   map[string]string
	structs map[string]declared
}

type declared struct {
	pkg, name, doc string
	fields         *ast.StructType
}

func readDeclarations(t *testing.T) declarations {
	t.Helper()
	s := declarations{map[string]string{}, map[string]declared{}}
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return err
		}
		for _, decl := range file.Decls {
			if general, ok := decl.(*ast.GenDecl); ok {
				s.note(file.Name.Name, general)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (s declarations) note(pkg string, decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			if name := spec.Names[0].Name; strings.HasPrefix(name, "Kind") && len(spec.Values) == 1 {
				if value, ok := spec.Values[0].(*ast.BasicLit); ok {
					s.kinds[pkg+"."+name] = strings.Trim(value.Value, `"`)
				}
			}
		case *ast.TypeSpec:
			if fields, ok := spec.Type.(*ast.StructType); ok {
				s.structs[pkg+"."+spec.Name.Name] = declared{pkg, spec.Name.Name, oneLine(decl.Doc), fields}
			}
		}
	}
}

func oneLine(comment *ast.CommentGroup) string {
	return strings.Join(strings.Fields(comment.Text()), " ")
}

var docLink = regexp.MustCompile(`\[([\w.]+)\]`)

// inPlainWords gives a comment with the names that the record has for kinds, and lists those.
func (s declarations) inPlainWords(pkg, comment string) (text string, kinds []string) {
	text = docLink.ReplaceAllStringFunc(comment, func(link string) string {
		name := strings.Trim(link, "[]")
		kind := cmp.Or(s.kinds[pkg+"."+name], s.kinds[name])
		if kind == "" {
			return name
		}
		kinds = append(kinds, kind)
		return "`" + kind + "`"
	})
	return text, kinds
}

// shape gives a field's type as JSON has it, and the struct within it, if any.
func (s declarations) shape(pkg string, expr ast.Expr) (list string, inner declared) {
	switch expr := expr.(type) {
	case *ast.ArrayType:
		list, inner = s.shape(pkg, expr.Elt)
		return list + "[]", inner
	case *ast.StarExpr:
		return s.shape(pkg, expr.X)
	case *ast.Ident:
		return "", s.structs[pkg+"."+expr.Name]
	case *ast.SelectorExpr:
		return "", s.structs[fmt.Sprint(expr.X, ".", expr.Sel)]
	}
	return "", inner
}

func (s declarations) fieldList(d declared, indent string) (lines string) {
	for _, field := range d.fields.Fields.List {
		var name string
		if field.Tag != nil {
			tag, _ := strconv.Unquote(field.Tag.Value)
			name, _, _ = strings.Cut(reflect.StructTag(tag).Get("json"), ",")
		}
		list, inner := s.shape(d.pkg, field.Type)
		if name == "" && len(field.Names) == 0 && inner.fields != nil {
			lines += s.fieldList(inner, indent)
		}
		if name == "" || name == "-" {
			continue
		}
		lines += indent + "- `" + name + list + "`"
		if about, _ := s.inPlainWords(d.pkg, cmp.Or(oneLine(field.Comment), oneLine(field.Doc))); about != "" {
			lines += ": " + about
		}
		if lines += "\n"; inner.fields != nil {
			lines += s.fieldList(inner, indent+"  ")
		}
	}
	return lines
}

// eventsPage is made of the structs whose comment says that they are "the body of" some kinds.
func eventsPage(t *testing.T) string {
	t.Helper()
	s := readDeclarations(t)
	empty := strings.Fields("candidate.withdraw decision.undo guard.remove kept.restore packet.release session.explain session.told")
	described := slices.Clone(empty)
	var sections []string
	for _, d := range s.structs {
		about, kinds := s.inPlainWords(d.pkg, d.doc)
		if strings.Contains(about, "body of") && len(kinds) > 0 {
			about = "This" + strings.TrimPrefix(about, d.name)
			sections = append(sections, strings.TrimRight(fmt.Sprintf("\n## %s\n\n%s\n\n%s", strings.Join(kinds, ", "), about, s.fieldList(d, "")), "\n")+"\n")
			described = append(described, kinds...)
		}
	}
	kinds := admin.Features.Kinds(func(*store.Kind) bool { return true })
	for _, kind := range kinds {
		if !slices.Contains(described, string(kind)) {
			t.Errorf(`no struct's comment says that it is "the body of" the kind %s`, kind)
		}
	}
	for _, kind := range described {
		if !slices.Contains(kinds, record.Kind(kind)) {
			t.Errorf("no feature declares the kind %s", kind)
		}
	}
	slices.Sort(sections)
	return "# Kinds of event\n\n" + generated + "\nThese are the bodies of [the record's events](record.md#events). Readers ignore fields that they do not know.\n" +
		"A field that is absent is empty, zero or false. These kinds have no fields: `" + strings.Join(empty, "`, `") + "`.\n" + strings.Join(sections, "")
}
