import re

import pytest

from gdsmoke.judging.guesses import CLUES, GUESSES, classify
from gdsmoke.judging.markers import Marker
from gdsmoke.judging.spellings import take_apart
from tests.support.harness import REPO

EXAMPLES = [(guess, line) for guess in GUESSES for line in guess.examples]
COUNTEREXAMPLES = [(guess, line) for guess in GUESSES for line in guess.but_not]


def deciding_guess(text):
    line = take_apart(text)
    return next((guess for guess in GUESSES if line.opener in guess.openers and guess.fits(line)), None)


@pytest.mark.parametrize(("guess", "line"), EXAMPLES, ids=[line for _, line in EXAMPLES])
def test_an_example_is_decided_by_its_guess(guess, line):
    assert deciding_guess(line) is guess
    assert classify(line)[0] is guess.means
    assert any(clue in line.lower() for clue in CLUES)


@pytest.mark.parametrize(("guess", "line"), COUNTEREXAMPLES, ids=[line for _, line in COUNTEREXAMPLES])
def test_a_counterexample_means_what_its_opening_says(guess, line):
    opener = take_apart(line).opener
    assert opener in guess.openers
    assert classify(line)[0] is opener


def test_every_guess_has_an_example():
    assert all(guess.examples for guess in GUESSES)


@pytest.mark.parametrize(
    "piece", ["1 ", "1", "a/", "A_", "pass 1 ", "0 failed ", "test ", " ", "=", "a.", "FAIL "]
)
def test_the_longest_line_does_not_stall_the_reader(piece):
    """A pattern that backtracks would take hours on these."""
    assert classify(f"x {piece * (256_000 // len(piece))} 7 x FAILED")[0] is Marker.LIKELY_FAIL


def test_the_manual_says_what_each_of_its_examples_counts_as():
    meanings = {
        "A pass": Marker.PASS,
        "A failure": Marker.FAIL,
        "A likely failure": Marker.LIKELY_FAIL,
        "A skip": Marker.SKIP,
        "Nothing": None,
    }
    section = (REPO / "docs/verdicts.md").read_text("utf-8").partition("### Guesses")[2].partition("\n#")[0]
    rows = re.findall(r"(?m)^\| (`.*`) \| ([\w ]+\w)", section)
    assert {meaning for _, meaning in rows} == meanings.keys()
    for lines, meaning in rows:
        for line in re.findall("`(.+?)`", lines):
            assert classify(line)[0] is meanings[meaning], line
