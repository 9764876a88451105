"""One module a command. Each has a `command`: a function, or a Typer group."""
