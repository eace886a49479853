package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"testing"
)

// An initialiser may name a value for its condition, as in if err := f(); err != nil. Anything else
// there is a step that a reader would miss.
func TestNoIfOrSwitchHidesAStatement(t *testing.T) {
	set := token.NewFileSet()
	for name, text := range read(t, ".go") {
		file, err := parser.ParseFile(set, name, text, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if statement := initialiser(node); statement != nil && !declaresFromOneExpression(statement) {
				t.Errorf("%s: give this statement a line of its own", set.Position(statement.Pos()))
			}
		}
	}
}

// initialiser returns what stands before the semicolon of an if or a switch, or else nil.
func initialiser(node ast.Node) ast.Stmt {
	switch node := node.(type) {
	case *ast.IfStmt:
		return node.Init
	case *ast.SwitchStmt:
		return node.Init
	case *ast.TypeSwitchStmt:
		return node.Init
	}
	return nil
}

func declaresFromOneExpression(statement ast.Stmt) bool {
	assignment, ok := statement.(*ast.AssignStmt)
	return ok && assignment.Tok == token.DEFINE && len(assignment.Rhs) == 1
}
