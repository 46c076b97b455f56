"""The kinds of target. Each has a module that says how it is found and prepared, and how it starts a row."""
