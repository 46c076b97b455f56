import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdsmoke.calls.protocol import CHECKPOINT
from gdsmoke.judging.reader import Reader
from gdsmoke.judging.transcript import Kind
from gdsmoke.manifest.model import Expectation
from tests.support.output import PUSHED, SCRIPT_ERROR, TRACEBACK, WARNED, read


def test_markers_on_one_stream_are_not_taken_for_an_errors_text_on_the_other():
    reader = Reader(Expectation())
    reader.stderr(b"WARNING: x\n")
    reader.stdout(b"FAIL a\n")
    reader.stderr(b"     at: push_warning (a.cpp:1)\n")
    assert [event.text for event in reader.finish().events] == ["FAIL a"]


@pytest.mark.parametrize("length", [256 * 1024 + 65536 - 2, 3_000_000])
def test_failure_in_an_endless_line(length):
    assert read(Expectation(), "PASS a\n" + "x" * length + "FAIL b" + "x" * length).has(Kind.FAIL)


def test_what_is_kept_is_bounded():
    output = "".join(f"PASS p{n}\nSKIP s{n}\nFAIL f{n}\nVALUE v {n}\n" for n in range(12_000))
    transcript = read(Expectation(returns={"v": 0}), output)
    assert (len(transcript.passed), len(transcript.skipped), len(transcript.events)) == (10_000, 10_000, 51)
    assert len(transcript.values["v"]) < 20
    assert len(transcript.log) < 40_000
    head, left_out, tail = re.split(r"\n\[(\d+) characters left out\]\n", transcript.log)
    assert len(head) + int(left_out) + len(tail) == len(output)
    assert transcript.log.startswith("PASS p0\n")
    assert transcript.log.endswith("VALUE v 11999\n")


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.lists(st.binary(max_size=30) | st.sampled_from([SCRIPT_ERROR.encode(), b"PASS a\n", b"WARNING: x\n"])),
    st.integers(1, 40),
)
def test_a_failure_is_seen_after_any_bytes_in_any_chunks(noise, chunk):
    transcript = read(Expectation(), b"".join(noise) + "\n❌ last\n".encode(), chunk=chunk)
    assert "❌ last" in [event.text for event in transcript.events]


def test_last_line_of_stderr_needs_no_newline():
    transcript = read(Expectation(), "PASS a\nall done\n\n", "FAIL b", chunk=4)
    assert (transcript.has(Kind.FAIL), transcript.pass_lines, transcript.last_line) == (True, 1, "all done")


def test_endless_line_is_judged_before_it_ends():
    reader = Reader(Expectation())
    reader.stdout(b"FAIL a" + b"." * 300_000)
    assert reader.transcript.has(Kind.FAIL)


def test_message_without_an_end_is_not_gathered_for_ever():
    reader = Reader(Expectation())
    reader.stderr(b"ERROR: x\n" + b"more\n" * 10_000)
    assert reader.transcript.has(Kind.ERROR)


def test_error_points_at_the_innermost_frame_in_any_chunks():
    output = PUSHED.format("two\nlines") + "       [1] g (res://outer.gd:1)\n"
    (event,) = read(Expectation(), output, chunk=3).events
    assert (event.text, event.place) == ("ERROR: two\nlines", "res://x.gd:9")


def test_declared_ids_are_kept_beyond_the_bound():
    output = "".join(f"PASS p{n}\nSKIP s{n}\n" for n in range(10_002))
    transcript = read(Expectation(checks=("p10001",), skips=("s10001",)), output)
    assert ("p10001" in transcript.passed, "s10001" in transcript.skipped) == (True, True)


def test_events_belong_to_the_call_announced_before_them():
    transcript = read(Expectation(), f"{CHECKPOINT}0\nERROR: a\nFAIL b{CHECKPOINT}1\nFAIL c\n")
    assert [(event.text, event.call) for event in transcript.events] == [
        ("ERROR: a", 0),
        ("FAIL b", 0),
        ("FAIL c", 1),
    ]
    assert (transcript.last_call, transcript.log) == (1, "ERROR: a\nFAIL bFAIL c\n")


@pytest.mark.parametrize(
    ("output", "allowed", "broken"),
    [(SCRIPT_ERROR, (), True), (SCRIPT_ERROR, ("Parse",), False), (PUSHED.format("x"), (), False)],
)
def test_only_a_script_error_that_counts_starts_the_grace(output, allowed, broken):
    reader = Reader(Expectation(allow_errors=allowed))
    reader.stderr(output.encode())
    assert reader.broken is broken


@pytest.mark.parametrize(
    ("output", "is_news"),
    [
        ("working\n", True),
        ("working\nWARNING: x\n", True),
        (SCRIPT_ERROR, False),
        (WARNED.format("x"), False),
    ],
)
def test_repeated_error_is_no_sign_of_life(output, is_news):
    reader = Reader(Expectation())
    reader.stderr(SCRIPT_ERROR.encode() * 2)
    reader.last_news = 0
    reader.stderr(output.encode())
    assert (reader.last_news > 0) is is_news


def test_plain_output_is_a_sign_of_life():
    for output in (b"working\n", b"working\nWARNING: x\n"):
        reader = Reader(Expectation())
        reader.last_news = 0
        reader.stdout(output)
        assert reader.last_news > 0


def test_traceback_ends_with_its_exception():
    transcript = read(Expectation(), TRACEBACK + "PASS a\n")
    assert ([event.text for event in transcript.events], transcript.pass_lines) == (
        ["ValueError: bad_data"],
        1,
    )
