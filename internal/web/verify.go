package web

type verifier struct{}
