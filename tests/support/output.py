"""Output as the engine and Python write it, and a way to read it without a process."""

from gdsmoke.judging.reader import Reader

SCRIPT_ERROR = "SCRIPT ERROR: Parse Error: bad_data\n          at: GDScript::reload (res://bad.gd:3)\n"
PUSHED = """ERROR: {}
   at: push_error (core/variant.cpp:1)
   GDScript backtrace (most recent call first):
       [0] f (res://x.gd:9)
"""
WARNED = "WARNING: {}\n     at: push_warning (core/variant.cpp:1)\n"
TRACEBACK = (
    'Traceback (most recent call last):\n  File "a.py", line 4, in f\n    bad_data()\nValueError: bad_data\n'
)
LEAK = "ERROR: 1 resources still in use at exit\n   at: clear (core/io/resource.cpp:1)\n"
BANNER = "handle_crash: Program crashed with signal 11\n"


def read(expect, stdout, stderr=b"", chunk=65536):
    reader = Reader(expect)
    for sink, output in ((reader.stdout, stdout), (reader.stderr, stderr)):
        data = output.encode() if isinstance(output, str) else output
        for start in range(0, len(data), chunk):
            sink(data[start : start + chunk])
    return reader.finish()
