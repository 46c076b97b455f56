"""Tells by its name whether a file may be a test. Every run asks, so this module is quick to import."""

import re
from pathlib import PurePosixPath

from gdsource.project import Project


def whole_words(latin: str, other: str = "(?!)") -> re.Pattern[str]:
    """Matches whole words, where `_` separates too. Other writing systems have no such edges."""
    return re.compile(rf"(?<![a-z])(?:{latin})(?![a-z])|{other}", re.IGNORECASE)


TEST_NAME = whole_words(
    r"\w*tests?|testing|smoke\w*|specs?|checks?|selfcheck|verify|validate|regressions?|sanity|ci|qa|e2e|pruebas?",
    "测试|冒烟|テスト|테스트|тест",
)


def own_files(project: Project) -> list[str]:
    paths = (path for path in project.files if path.endswith((".gd", ".tscn")))
    return sorted(path for path in paths if not path.startswith("res://addons/"))


def is_named_as_test(path: str) -> bool:
    """Says whether the file or one of its folders has a test's name."""
    return bool(TEST_NAME.search(spaced(path.removeprefix("res://"))))


def name_of(path: str) -> str:
    return spaced(PurePosixPath(path).stem)


def spaced(name: str) -> str:
    """`RunTests` and `run_tests` are the same two words, and `latest` and `contest` hold no test."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name)
    return re.sub(r"(?i)\b(?:la|con|pro|at|fas|shor|grea)tests?\b", "", words)
