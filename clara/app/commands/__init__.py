"""One module a command. Each imports what it needs only when run, so that `clara --help` is quick."""
