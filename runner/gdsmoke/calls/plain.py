"""Plain values are those that JSON holds as they are. Long fuzz runs keep them as text, which is cheaper."""

import json
from typing import Any

import orjson

# This ends the request in a recorded line that is a plain call with a plain result. JSON allows a tab only
# between values, so the line can be cut there without being read.
RESULT_MARK = b',\t"returns": '
RESULT_END = b"}\n"

to_json = json.JSONEncoder(check_circular=False).encode

_ONLY_PLAIN = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_PASSTHROUGH_DATETIME
_DOLLAR = ord("$")


def plain_json(value: Any) -> bytes | None:
    """Spells a plain value, and gives None for any other."""
    try:
        # This refuses objects, vectors, and keys that are no strings.
        text = orjson.dumps(value, option=_ONLY_PLAIN)
        if may_have_forms(text):
            return None
        # It writes NaN and the infinities as null.
        return to_json(value).encode() if text.find(b"null") >= 0 and value is not None else text
    except TypeError:
        return None


def read_plain_json(text: bytes) -> Any:
    try:
        return orjson.loads(text)
    except ValueError:  # It has NaN or an infinity.
        return json.loads(text)


def may_have_forms(text: bytes) -> bool:
    """One byte is found far sooner than two, so it is looked for first."""
    return _DOLLAR in text and b'"$' in text
