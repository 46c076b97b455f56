"""A damaged call file is read or refused in one line, and never ends in a traceback."""

from random import Random

from gdsmoke.calls.files import read_call_file
from gdsmoke.errors import UsageError

WHOLE = b"""{"format": 2}
{"case": "rust", "copies": true}
{"new": "res://arena.gd", "args": [{"$Rect2": [0, 0, 1.5, 2]}], "as": "arena"}
{"seed": 7}
{"set": "arena.rng.seed", "value": 42}
{"call": "arena.spawn", "args": [[0, 0], {"$load": "res://rust.tres"}], "as": "a"}
{"call": "a.stats", "returns": {"$dict": [[0, 6], [{"$Vector2i": [1, 2]}, -3]]}}
{"watch": "a"}
{"set": "a.health", "value": 20, "emits": [["a.health_changed", 30, 20]]}
{"get": "a.target", "returns": {"$ref": "a"}}
{"physics_frames": 2}
{"call": "a.die", "fatal": "no (hp|life)"}
"""
PIECES = [
    *WHOLE.replace(b",", b" ").split(),
    b"null",
    b"[]",
    b"{}",
    b'""',
    b"-1",
    b"1e999",
    b"9" * 30,
    b'"\\ud800"',
    b"\xff",
]


def damaged(random):
    words = WHOLE.split(b" ")
    for _ in range(random.randint(1, 2)):
        at, piece = random.randrange(len(words)), random.choice(PIECES)
        # Keeping the punctuation gets most damage past the JSON parser.
        core = words[at].partition(b"\n")[0].strip(b"[]{},")
        words[at] = words[at].replace(core, piece.strip(b"," if len(piece) == 2 else b"[]{},"), 1)
    return b" ".join(words)


def test_seeded_damage(tmp_path):
    file, random, read = tmp_path / "calls.jsonl", Random(0), 0
    messages = []
    for _ in range(2000):
        file.write_bytes(damaged(random))
        try:
            read += bool(read_call_file(file))
        except UsageError as error:
            messages.append(str(error))
    assert read > 50
    assert [each for each in messages if not each.startswith(f"{file}:") or "\n" in each] == []
