"""The manual's examples run, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

import pytest

from gdsmoke.cli.parser import build_parser
from gdsmoke.manifest.schema import RowKeys, TargetKeys
from tests.support.harness import REPO, environment, gdsmoke
from tests.support.projects import write

PAGES = {
    page.relative_to(REPO).as_posix(): page.read_text("utf-8")
    for page in [REPO / "README.md", *sorted(REPO.glob("docs/**/*.md"))]
}


class Block(NamedTuple):
    page: str
    language: str
    file: str
    text: str


BLOCKS = [
    Block(page, *found)
    for page, text in PAGES.items()
    for found in re.findall(r'(?ms)^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', text)
]


def blocks(language):
    return [
        pytest.param(each.text, id=each.page)
        for each in BLOCKS
        if each.language == language and not each.file
    ]


def without_measurements(text):
    return re.sub(r" +", " ", re.sub(r"[\d.]+ s\b( \d+ MB)?", "TIME", text))


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, marks=[] if page == "README.md" else [pytest.mark.full])
        for page in dict.fromkeys(each.page for each in BLOCKS if each.language == "console")
    ],
)
def test_session_gives_the_output_shown(godot, tmp_path, page):
    """Blocks with a title are files. Each line shown under a command is in its output."""
    write(tmp_path / "bin/gdsmoke", f'#!/bin/sh\nexec "{sys.executable}" -m gdsmoke "$@"\n').chmod(0o755)
    env = environment({"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"})
    folder = tmp_path / "work"
    folder.mkdir()
    if page == "README.md":
        shutil.copytree(REPO / "docs/my_game", folder, dirs_exist_ok=True)
        commit = "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a"
        subprocess.run(commit, shell=True, cwd=folder, check=True)
    for block in (each for each in BLOCKS if each.page == page):
        if block.file:
            write(folder / block.file, block.text)
        for step in re.split(r"(?m)^\$ ", block.text)[1:] if block.language == "console" else ():
            command, *shown = step.splitlines()
            done = subprocess.run(
                command, shell=True, cwd=folder, env=env, capture_output=True, text=True, timeout=300
            )
            assert done.returncode == ("RED: " in step), done.stdout + done.stderr
            for line in shown:
                assert without_measurements(line) in without_measurements(done.stdout), done.stdout


@pytest.mark.parametrize("code", [each for each in blocks("python") if "assert " in each.values[0]])
def test_python_example_holds(code):
    done = subprocess.run([sys.executable, "-c", code], cwd=REPO, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("text", blocks("sh"))
def test_commands_have_those_flags(text):
    for line in text.replace("\\\n", "").splitlines():
        words = shlex.split(line, comments=True)
        if words[:1] == ["gdsmoke"]:
            assert build_parser().parse_args(words[1:]).command == words[1]


@pytest.mark.parametrize("text", blocks("toml"))
def test_manifest_fragments_have_valid_keys(text):
    document = tomllib.loads(text)
    assert document.keys() <= {"defaults", "targets", "smoke", "tool"}
    for row in [document.get("defaults", {}), *document.get("smoke", [])]:
        RowKeys.model_validate(row)
    for target in document.get("targets", {}).values():
        TargetKeys.model_validate(target)


def test_manifest_page_shows_a_green_manifest(godot, tmp_path):
    for name in ("game", "fixture_roots"):
        (tmp_path / name).symlink_to(REPO / name)
    write(tmp_path / "manifest.toml", next(each.text for each in BLOCKS if each.page == "docs/manifest.md"))
    run = gdsmoke("run", cwd=tmp_path)
    assert (run.code, len(run.items)) == (0, 5), run.out


def test_manifest_page_names_every_key():
    keys = [
        field.alias or name for table in (RowKeys, TargetKeys) for name, field in table.model_fields.items()
    ]
    assert [key for key in keys if f"`{key}`" not in PAGES["docs/manifest.md"]] == []


def test_commands_page_names_every_command_and_option():
    (commands,) = (action.choices for action in build_parser()._actions if action.dest == "command")
    flags = {
        each.option_strings[0]
        for parser in commands.values()
        for each in parser._actions
        if each.option_strings
    }
    words = [*(f"gdsmoke {name}" for name in commands), *(flags - {"-h"})]
    assert [word for word in words if not re.search(f"`{word}[` ]", PAGES["docs/commands.md"])] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_name_headings_that_exist(page):
    def anchors(path):
        text = (REPO / page).parent.joinpath(path).read_text("utf-8") if path else PAGES[page]
        return {
            re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-")
            for each in re.findall(r"(?m)^#+ (.*)", text)
        }

    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", PAGES[page])
    assert [link for link in links if link[1] not in anchors(link[0])] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", re.sub(r"(?s)```.*?```", "", PAGES[page]))
    assert [link for link in links if not (REPO / Path(page).parent / link).exists()] == []
