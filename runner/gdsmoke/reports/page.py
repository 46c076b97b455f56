"""One HTML page that needs no script and no other file."""

from collections.abc import Iterator
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from gdsmoke.phrases import counted
from gdsmoke.reports.causes import Cause, SharedProblem, causes_of
from gdsmoke.reports.explanations import extent, outcomes
from gdsmoke.reports.markup import Content, element
from gdsmoke.reports.overview import Grid, run_problems, subject, tally, verdict
from gdsmoke.reports.side_by_side import side_by_side
from gdsmoke.reports.text import cost, summary
from gdsmoke.results import Difference, Outcome, Problem, Result, RunRecord

_LOADS_NOTHING = {
    "http-equiv": "Content-Security-Policy",
    "content": "default-src 'none'; style-src 'unsafe-inline'",
}
_TONES = {"GREEN": "good", "RED": "bad"}


def render(record: RunRecord) -> str:
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", **_LOADS_NOTHING),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", f"{verdict(record)}: {subject(record)}"),
        element("style", files(__package__).joinpath("page.css").read_text(encoding="utf-8")),
    )
    page = element("html", head, element("body", _header(record), *_sections(record)), lang="en")
    return f"<!doctype html>\n{tostring(page, encoding='unicode', method='html')}\n"


def _header(record: RunRecord) -> Element:
    problems = [element("li", problem) for problem in run_problems(record)]
    return element(
        "header",
        element("h1", element("strong", verdict(record)), " ", tally(record)),
        element("p", "gdsmoke · ", element("code", subject(record)), class_="dim"),
        element("ul", *problems) if problems else None,
        *(element("p", note, class_="note odd") for note in record.notes),
        class_=_TONES.get(verdict(record), "odd"),
    )


def _sections(record: RunRecord) -> Iterator[Element]:
    results = record.results
    explained = sorted(
        (result for result in results if result.outcome not in (Outcome.PASSED, Outcome.NOT_RUN)),
        key=lambda result: not result.outcome.red,
    )
    anchors = {result.id: f"item-{number}" for number, result in enumerate(explained, 1)}
    if results:
        legend = element("small", "The line under a cell is its time, as a share of the slowest item's.")
        yield _section("Rows", element("div", _grid(results, anchors), legend), "rows")
    causes = causes_of(results)
    grouped = {result.id for cause in causes if not _is_one_item(cause) for result in cause.results}
    cards = [
        _card(cause.example, anchors[cause.example.id])
        if _is_one_item(cause)
        else _cause_card(cause, anchors)
        for cause in causes
    ]
    cards += [_card(result, anchors[result.id]) for result in explained if not result.outcome.red]
    if cards:
        yield _section("What went wrong", element("div", *cards), "wrong")
    if grouped:
        folded = [_folded_card(result, anchors[result.id]) for result in explained if result.id in grouped]
        yield _section("Each of those items in full", element("div", *folded), "items")
    skips = [(result.id, *skip) for result in results for skip in result.skips.items()]
    if skips:
        yield _section("SKIPs", _grouped(["Check", "Reason"], skips), "skips")
    notes = [
        (result.id, result.outcome.value, note)
        for result in results
        if result.id not in anchors
        for note in result.notes
    ]
    if notes:
        yield _section("Notes", _grouped(["Outcome", "Note"], notes), "notes")
    if record.coverage:
        yield _section("Coverage", element("pre", record.coverage), "coverage")


def _section(title: str, content: Element, anchor: str) -> Element:
    return element("section", element("h2", title), content, id=anchor)


def _table(headings: list[str], rows: list[Element], kind: str) -> Element:
    head = element("thead", element("tr", *(element("th", heading, scope="col") for heading in headings)))
    return element("div", element("table", head, element("tbody", *rows), class_=kind), class_="frame")


def _grouped(headings: list[str], facts: list[tuple[str, str, str]]) -> Element:
    """Says each thing once, with the items that it holds for."""
    items: dict[tuple[str, str], list[str]] = {}
    for item, what, why in facts:
        items.setdefault((what, why), []).append(item)
    rows = [
        element("tr", element("th", what, scope="row"), element("td", why), element("td", _listed(ids)))
        for (what, why), ids in items.items()
    ]
    return _table([*headings, "Items"], rows, "facts")


def _listed(ids: list[str]) -> Element:
    names = element("code", "\n".join(ids))
    return element("details", element("summary", counted(len(ids), "item")), names) if ids[3:] else names


def _grid(results: list[Result], anchors: dict[str, str]) -> Element:
    """Red rows come first, so that they are on the first screen."""
    grid = Grid.of(results)
    red_rows = {result.row for result in results if result.outcome.red}
    longest = max(result.seconds for result in results) or 1
    rows = [
        element(
            "tr",
            element("th", row, scope="row"),
            *(
                _cell(each, anchors.get(each.id), longest) if each else element("td")
                for each in grid.rows[row]
            ),
        )
        for row in sorted(grid.rows, key=lambda row: row not in red_rows)
    ]
    return _table(["Row", *(column.replace("->", " → ") for column in grid.columns)], rows, "grid")


def _cell(result: Result, anchor: str | None, longest: float) -> Element:
    badge = element(
        "a" if anchor else "span", result.outcome.value, class_="badge", href=anchor and f"#{anchor}"
    )
    return element(
        "td",
        element("div", badge, element("span", summary(result)), element("small", cost(result))),
        class_=_tone(result),
        style=f"--time:{result.seconds / longest:.0%}",
    )


def _tone(result: Result) -> str:
    return "good" if result.outcome is Outcome.PASSED else "bad" if result.outcome.red else "odd"


def _is_one_item(cause: Cause) -> bool:
    return cause.is_whole and len(cause.results) == 1


def _cause_card(cause: Cause, anchors: dict[str, str]) -> Element:
    example, count = cause.example, counted(len(cause.results), "item")
    badge = element("span", outcomes(cause), class_="badge")
    links = [element("a", result.id, href=f"#{anchors[result.id]}") for result in cause.results]
    return element(
        "article",
        element("h3", badge, element("code", cause.title), element("small", count)),
        element("ul", *(_finding(each, cause) for each in cause.findings)),
        *(_difference(example.difference, example.column) if example.difference else ()),
        element("h4", "Items"),
        element("p", *links, class_="items"),
        _labelled("Rerun", example.rerun),
        class_="bad",
    )


def _finding(finding: SharedProblem, cause: Cause) -> Element:
    return _problem(finding.problem, extent(finding, cause))


def _folded_card(result: Result, anchor: str) -> Element:
    """A browser unfolds it when a link leads into it."""
    return element("details", element("summary", element("code", result.id)), _card(result, anchor))


def _card(result: Result, anchor: str) -> Element:
    badge = element("span", result.outcome.value, class_="badge")
    facts = ", ".join(filter(None, [result.ending, cost(result)]))
    return element(
        "article",
        element("h3", badge, element("code", result.id), element("small", facts)),
        *(element("p", note) for note in result.notes),
        element("ul", *map(_problem, result.problems)) if result.problems else None,
        *(_difference(result.difference, result.column) if result.difference else ()),
        _labelled("Log of the first attempt" if result.outcome is Outcome.FLAKY else "Log", result.log),
        _labelled("Whole log", result.log_file),
        _labelled("Ran", result.command),
        _labelled("Rerun", result.rerun),
        id=anchor,
        class_=_tone(result),
    )


def _problem(problem: Problem, remark: str = "") -> Element:
    return element(
        "li",
        str(problem),
        element("span", remark, class_="dim") if remark else None,
        element("pre", f"{problem.line} | {problem.source}", class_="source") if problem.source else None,
        element("p", problem.hint, class_="dim") if problem.hint else None,
        class_="dim" if problem.role == "symptom" else None,
    )


def _difference(difference: Difference, column: str) -> Iterator[Content]:
    source, _, target = column.rpartition("->")
    rows = [
        element(
            "tr",
            *(element("td", line, class_="gap" if line is None else None) for line in pair),
            class_="differs" if pair.differs else None,
        )
        for pair in side_by_side(difference.expected, difference.actual)
    ]
    yield element("h4", f"Difference at {difference.path}" if difference.path else "Difference")
    yield element("p", f"{difference.case}: ", element("code", difference.call))
    yield _table([f"Expected ({source or 'call file'})", f"Actual ({target})"], rows, "difference")
    yield _labelled("In GDScript", "\n".join(difference.listing))
    yield _labelled("Shrunk call file", "\n".join(difference.shrunk))
    yield _labelled("Saved as", difference.saved_as)


def _labelled(label: str, text: str) -> Content:
    return element("div", element("h4", label), element("pre", text)) if text else None
