"""Prints each argument as a line, except that `exit=N` ends the process."""

import sys

for argument in sys.argv[1:]:
    if argument.startswith("exit="):
        sys.exit(int(argument.removeprefix("exit=")))
    print(argument)
