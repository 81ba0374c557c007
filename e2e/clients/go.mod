// Not a real module: it keeps `./...` out of node_modules, where packages may ship Go files.
module clients

go 1.26
