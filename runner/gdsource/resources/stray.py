"""Names the likely cause of text that does not belong where it stands."""

import re

from gdsource.resources.problems import quote

_REST_OF_LINE = re.compile(r"[^\r\n]{0,200}")
_CAUSES = (
    (r"<{7}|={7}|>{7}|\|{7}", "a merge conflict marker was left in the file"),
    (r"#|//", "comments start with ';', and the engine would lose the next property to this one"),
    (r"\ufeff", "this is a byte order mark (BOM)"),
    (r"[\u3000\xa0\u200b]", "this is a full-width, no-break or zero-width space; use a plain one"),
    (r'&?"(?:[^"\\]|\\.)*$', "this string is never closed"),
    (r"['\u2018\u2019\u201c\u201d]", 'strings take plain double quotes (")'),
    (r'\^"', 'a node path is written NodePath("...")'),
    (r"-?\.[0-9]", "a number needs a digit before its point"),
    (r"\+[0-9]", "a number takes no '+'"),
    (r",[0-9]|-?[0-9]+[_,][0-9]", "a number takes '.' as its decimal point, and no separators"),
    (r"[\w/ ]*[\uff01-\uff5e\u3001]", "it has a full-width character where a plain one belongs"),
    (r"[\w/]*[^\x00-\x7f][\w/]* *=", "a property name outside ASCII needs double quotes"),
)


def explain_stray(text: str, offset: int, wanted: str) -> str:
    if offset >= len(text):
        return f"expected {wanted}, but the file ends: it may have been cut off"
    match = _REST_OF_LINE.match(text, offset)
    found = match[0] if match else ""
    cause = next((f": {cause}" for pattern, cause in _CAUSES if re.match(pattern, found)), "")
    return f"expected {wanted}, found {quote(found)}{cause}"
