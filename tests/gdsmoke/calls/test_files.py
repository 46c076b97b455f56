import pytest

from gdsmoke.calls.files import read_call_file
from gdsmoke.errors import UsageError

CLEAN = [
    '{"case": "第一"}',
    '{"call": "a.b", "args": [9223372036854775807, -0.0, NaN, "\u2028"], "returns": null}',
    '{"call": "a.c"}',
    '{"call": "a.d", "fatal": "unseeded"}',
]


def read(tmp_path, text):
    (tmp_path / "calls.jsonl").write_bytes(text.encode())
    return read_call_file(tmp_path / "calls.jsonl")


@pytest.mark.parametrize("text", ["\n".join(CLEAN), "\ufeff" + "\r\n \r\n".join(CLEAN) + "\r\n"])
def test_file_is_written_as_it_was_read(tmp_path, text):
    assert [case.to_lines() for case in read(tmp_path, text)] == [CLEAN]


def test_first_case_needs_no_line(tmp_path):
    assert read(tmp_path, CLEAN[2])[0].name == "calls"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{'call': 1}", "not JSON at column 2"),
        ("[]", 'either "case" or "call"'),
        ('{"call": "a.b", "return": 1}', 'did you mean "returns"'),
        ('{"call": "ab"}', "object.method"),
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
