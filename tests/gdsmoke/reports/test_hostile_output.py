"""Whatever a process prints stays text: in a run's own reports, and again after a merge."""

import json
import re
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from tests.support.harness import gdsmoke

TEXTS = [
    "</pre><script>document.title='owned'</script><img src=x.png>\"'&amp;",
    "]]><![CDATA[ <!-- <testcase name='forged'/>",
    "::error file=forged.gd::forged",
    "[bold red]rich[/bold red] [/nothing] :smile:",
    "`" * 280,
    "# heading | [link](x.html) ![image](x.png) **bold**",
]
CONTROLS = "\0\a\b\x1b]0;title\x9b\r::warning::forged\u2028\u202e\uffff ##[error]forged"
ROW = "<img src=x.png>|`[/red]"
SCRIPT = f"""
import sys
sys.stdout.reconfigure(encoding="utf-8")
for number, text in enumerate({[CONTROLS, *TEXTS]!a}):
    print(f"SKIP s{{number}}: {{text}}", f"FAIL f{{number}}: {{text}}", sep="\\n")
print(*{[CONTROLS, *TEXTS]!a}, sep="\\n", flush=True)
sys.stdout.buffer.write(b"\\xff\\xed\\xa0\\x80\\n")
"""
RAW_CONTROL = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u2028\u202e\uffff]")


@pytest.fixture(scope="module", params=["run", "report"])
def reported(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    (folder / "hostile.py").write_text(SCRIPT)
    (folder / "manifest.toml").write_text(
        f'[targets.fake]\ncommand = ["{{python}}", "hostile.py"]\n[[smoke]]\nname = {json.dumps(ROW)}\n'
    )
    command = ["run"]
    if request.param == "report":
        gdsmoke("run", "--json", "shard.json", cwd=folder)
        command = ["report", "shard.json"]
    env = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": folder / "step.md", "FORCE_COLOR": None}
    run = gdsmoke(*command, "--junit=r.xml", "--html=r.html", "--markdown=r.md", cwd=folder, env=env)
    assert run.code == 1, run.out
    (folder / "terminal").write_bytes(run.out.encode())
    return folder


def read(file):
    text = file.read_bytes().decode()
    assert not RAW_CONTROL.search(text)
    return text


def test_on_the_terminal(reported):
    text = read(reported / "terminal")
    assert all(each in text for each in [*TEXTS, ROW])
    assert "##[" not in text
    (command,) = [line for line in text.splitlines() if line.lstrip().startswith("::")]
    assert command.startswith(f"::error title={ROW}[fake] failed::")


def test_in_junit(reported):
    (case,) = ElementTree.fromstring(read(reported / "r.xml").encode()).iter("testcase")
    assert case.get("name") == f"{ROW}[fake]"
    assert [child.tag for child in case.iter()] == ["testcase", "failure", "system-out"]
    assert set(TEXTS) <= set(case.findtext("system-out").splitlines())


@pytest.mark.parametrize("file", ["r.md", "step.md"])
def test_in_markdown(reported, file):
    html = MarkdownIt("commonmark").enable("table").render(read(reported / file))
    page = ElementTree.fromstring(f"<div>{html}</div>")
    ours = {"div", "h2", "h3", "p", "pre", "code", "table", "thead", "tbody", "tr", "th", "td", "strong"}
    assert {element.tag for element in page.iter()} == ours
    assert [element.text for element in page.iter("strong")] == ["failed"]
    assert page.findtext(".//td/code") == ROW
    for block in page.findall("pre/code"):
        assert all(each in block.text for each in TEXTS)


def test_in_the_page(reported, browser):
    read(reported / "r.html")
    browser.visit(reported / "r.html")
    assert browser.evaluate("document.title") == "RED: manifest.toml"
    assert (len(browser.requests), browser.each("script, img, testcase")) == (1, [])
    assert browser.each(".grid tbody th") == [ROW]
    assert set(TEXTS) <= set(browser.each("article pre")[0].splitlines())
    assert set(TEXTS) <= set(browser.each("#skips td"))
