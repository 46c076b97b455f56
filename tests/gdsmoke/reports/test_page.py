"""The page as Chromium shows it."""

import re
from dataclasses import replace

import pytest

from gdsmoke.reports.page import render
from gdsmoke.reports.side_by_side import side_by_side

BACKGROUND = """(function behind(it) {
    const colour = getComputedStyle(it).backgroundColor;
    return colour == "rgba(0, 0, 0, 0)" ? behind(it.parentElement) : colour;
})(it)"""


@pytest.fixture
def show(browser, tmp_path):
    def visit(record, **window):
        file = tmp_path / "page.html"
        file.write_text(render(record), "utf-8")
        browser.visit(file, **window)
        return browser

    return visit


def luminance(colour):
    channels = [((int(part) / 255 + 0.055) / 1.055) ** 2.4 for part in re.findall(r"\d+", colour)]
    return sum(weight * channel for weight, channel in zip((0.2126, 0.7152, 0.0722), channels, strict=True))


def test_it_stands_alone(show, record):
    page = show(record)
    assert len(page.requests) == 1
    assert page.each("script, link, [src]") == []


def test_the_grid_has_rows_by_targets_with_red_rows_first(show, record):
    page = show(record)
    assert page.each("h1")[0].startswith("RED 1 passed, 1 flaky")
    assert page.each(".grid thead th") == ["Row", "reference", "console", "godot", "reference → godot"]
    assert page.each(".grid tbody th") == ["boot", "segv", "hang", "saves", "known"]
    assert page.each(".grid tbody tr:first-child td") == [
        "passed\n16 checks, 1 SKIP\n0.2 s 44 MB",
        "not run",
        "failed\n2 checks\n0.5 s",
        "failed\n208 calls\n4.5 s",
    ]


def test_a_red_cell_leads_to_its_log(show, record):
    page = show(record)
    page.each(".grid tbody tr:nth-child(2) a", "it.click()")
    assert page.each("article:target pre") == ["handle_crash: signal 11"]


def test_skips_absences_and_problems_give_their_reasons(show, record):
    page = show(replace(record, problems=["shard 2/2 is missing"]))
    assert page.each("#skips tbody tr > *") == ["AC-8", "needs a longer duration", "boot[reference]"]
    assert "no kit was found" in page.each("#notes")[0]
    assert "ties are not broken yet" in page.each("#wrong")[0]
    assert page.each("header li") == ["shard 2/2 is missing"]


def test_a_difference_is_side_by_side(show, record):
    page = show(record)
    assert page.each(".differs td") == ['    "layers": 2', '    "layers": 3']
    left, right = page.each(".differs td", "it.getBoundingClientRect().toJSON()")
    assert left["top"] == right["top"]
    assert left["right"] <= right["left"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_is_legible(show, record, scheme):
    page = show(record, scheme=scheme)
    assert (luminance(page.each("body", BACKGROUND)[0]) > 0.5) == (scheme == "light")
    for colours in page.each("body *", f"[getComputedStyle(it).color, {BACKGROUND}]"):
        darker, lighter = sorted(map(luminance, colours))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, colours


def test_long_lines_do_not_widen_a_narrow_window(show, record):
    record.results[3] = replace(record.results[3], log="x" * 5000)
    assert show(record, width=400).evaluate("document.documentElement.scrollWidth") <= 400


def test_an_inserted_line_does_not_shift_the_rest():
    assert list(side_by_side("a\nc", "a\nb\nc")) == [("a", "a"), (None, "b"), ("c", "c")]


def test_a_difference_deep_in_a_long_value_is_shown():
    text = "\n".join(map(str, range(50_000)))
    pairs = list(side_by_side(text, text.replace("\n40000\n", "\nodd\n")))
    assert [pair for pair in pairs if pair.differs] == [("40000", "odd")]
    assert len(pairs) < 1000


def test_the_order_of_keys_is_no_difference_but_a_type_is():
    pairs = side_by_side('{"a": 1, "b": 2}', '{"b": 2.0, "a": 1}')
    assert [pair for pair in pairs if pair.differs] == [('  "b": 2', '  "b": 2.0')]
