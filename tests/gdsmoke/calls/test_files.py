import pytest

from gdsmoke.calls.files import call_file_lines, read_call_file
from gdsmoke.errors import UsageError

CLEAN = [
    '{"case": "第一"}',
    '{"call": "a.b", "args": [9223372036854775807, -0.0, NaN, "\u2028"], "returns": null}',
    '{"call": "a.c"}',
    '{"call": "a.d", "fatal": "unseeded"}',
]

FORMAT_2 = [
    '{"format": 2}',
    '{"case": "all", "copies": true}',
    '{"new": "res://a.gd", "args": [{"$Vector2": [0.1, 1]}], "in_tree": false, "as": "a"}',
    '{"load": "res://b.tres", "as": "b"}',
    '{"seed": -7}',
    '{"watch": "a"}',
    '{"set": "a.b.c", "value": {"$dict": [["$x", {"$ref": "b"}]]}, "emits": [["a.changed", null]]}',
    '{"call": "a.d", "as": ["c", "d"], "returns": [{"$ref": "c"}, {"$dict": [[1, {"$freed": true}]]}]}',
    '{"get": "a", "returns": {"$Rect2": [0.0, 0.5, 1.0, 2.0]}}',
    '{"frames": 2}',
    '{"physics_frames": 1, "fatal": "fell"}',
]


def read(tmp_path, text):
    (tmp_path / "calls.jsonl").write_bytes(text.encode())
    return read_call_file(tmp_path / "calls.jsonl")


@pytest.mark.parametrize("text", ["\n".join(CLEAN), "\ufeff" + "\r\n \r\n".join(CLEAN) + "\r\n"])
def test_file_is_written_as_it_was_read(tmp_path, text):
    assert list(call_file_lines(read(tmp_path, text))) == CLEAN


@pytest.mark.parametrize("text", ["\n".join(FORMAT_2), "\ufeff\r\n" + "\r\n".join(FORMAT_2)])
def test_format_2_is_written_as_it_was_read(tmp_path, text):
    assert list(call_file_lines(read(tmp_path, text))) == FORMAT_2


def test_dollar_keys_are_plain_data_in_format_1(tmp_path):
    line = '{"call": "a.b", "args": [{"$ref": "a"}], "returns": {"$dict": 1}}'
    (case,) = read(tmp_path, line)
    assert (case.steps[0].args, case.steps[0].returns) == ([{"$ref": "a"}], {"$dict": 1})
    assert list(call_file_lines([case]))[1:] == [line]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"format": 2}', "belongs on the first line"),
        ('{"fraems": 2}', 'did you mean "frames"'),
        ('{"get": "a.b", "set": "a.b"}', "exactly one of"),
        ('{"set": "a.b"}', 'needs a "value"'),
        ('{"set": "a", "value": 1}', "object.property"),
        ('{"set": "a.b", "value": 1, "returns": 1}', 'unknown key "returns" on a "set" line'),
        ('{"set": "a.b", "value": 1, "as": "c"}', "returns nothing"),
        ('{"argument": 1}', 'of the "call" just before it'),
        ('{"frames": true}', "must be an integer"),
        ('{"frames": 1000001}', "from 0 to 1,000,000"),
        ('{"seed": 9223372036854775808}', "64 bits"),
        ('{"new": "res://b.gd", "as": "a"}', '"a" is already in use'),
        ('{"new": "res://b.gd", "as": "b.c"}', "letters, digits and underscores"),
        ('{"call": "a.b", "emits": []}', "proves nothing"),
        ('{"call": "a.b", "emits": ["a.c"]}', 'each item of "emits"'),
        ('{"call": "a.b", "args": [{"$rect2": [0, 0, 1, 1]}]}', 'did you mean "$Rect2"'),
        ('{"call": "a.b", "args": [{"$Rect2": [0, 0, 1]}]}', "an array of 4 numbers"),
        ('{"call": "a.b", "args": [{"$Vector2i": [0.5, 1]}]}', "2 32-bit integers"),
        ('{"call": "a.b", "args": [{"$PackedByteArray": [256]}]}', "8-bit integers"),
        ('{"call": "a.b", "args": [{"$ref": "a", "b": 1}]}', "one key only"),
        ('{"call": "a.b", "returns": {"$dict": [[1, 2], [1, 3]]}}', "each key once"),
        pytest.param(
            '{"get": "a.b", "returns": ' + "[" * 101 + "]" * 101 + "}", "deeper than 100", id="deep"
        ),
    ],
)
def test_malformed_line_of_format_2_is_named(tmp_path, line, cause):
    with pytest.raises(UsageError, match=r"calls\.jsonl:3: ") as error:
        read(tmp_path, f"{FORMAT_2[0]}\n{FORMAT_2[2]}\n{line}\n")
    assert cause in str(error.value)


def test_later_format_is_refused(tmp_path):
    with pytest.raises(UsageError, match=":1: this gdsmoke reads the formats 1 and 2, not 3"):
        read(tmp_path, '{"format": 3}')


def test_first_case_needs_no_line(tmp_path):
    assert read(tmp_path, CLEAN[2])[0].name == "calls"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{'call': 1}", "not JSON at column 2"),
        ("[]", 'either "case" or "call"'),
        ('{"call": "a.b", "return": 1}', 'did you mean "returns"'),
        ('{"call": "ab"}', "object.method"),
        ('{"get": "a.b"}', '"get" needs {"format": 2}'),
        ('{"call": "a.b", "as": "c"}', '"as" needs {"format": 2}'),
        ('{"call": "a.b", "args": 1}', "must be an array"),
        ('{"call": "a.b", "returns": 1, "returns": 2}', "given twice"),
        ('{"call": "a.b", "returns": 1, "fatal": "x"}', "cannot have both"),
        ('{"call": "a.b", "fatal": ""}', "proves nothing"),
        ('{"call": "a.b", "fatal": "("}', "unterminated"),
        ('{"call": "a.b", "args": [9223372036854775808]}', "64 bits"),
        ('{"call": "a.b", "fatal": "a{99999999999}"}', "too large"),
        ('{"call": "a.b", "args": [1e999]}', "too large"),
        ('{"call": "a.b", "args": ["\\u0000"]}', "NUL"),
        ('{"call": "a.b", "returns": {"\\ud800": 1}}', "lone surrogate"),
        pytest.param(
            '{"call": "a.b", "returns": ' + "[" * 101 + "]" * 101 + "}", "deeper than 100", id="deep"
        ),
        pytest.param('{"call": "a.b", "args": ' + "[" * 100_000, "deeper than 100", id="deeper"),
        pytest.param('{"case": "' + "é" * 600_000 + '"}', "over 1 MB", id="long"),
    ],
)
def test_malformed_line_is_named(tmp_path, line, cause):
    with pytest.raises(UsageError, match=r"calls\.jsonl:3: ") as error:
        read(tmp_path, f"{CLEAN[2]}\n\n{line}\n")
    assert cause in str(error.value)


def test_call_after_a_death_is_refused(tmp_path):
    with pytest.raises(UsageError, match=":2: a fatal call ends its case"):
        read(tmp_path, f"{CLEAN[3]}\n{CLEAN[2]}")


def test_file_without_calls_is_refused(tmp_path):
    with pytest.raises(UsageError, match="no call"):
        read(tmp_path, CLEAN[0])
