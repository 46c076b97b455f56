"""Writes the report files that a command was asked for."""

import json
from argparse import Namespace
from dataclasses import asdict

from gdsmoke.results import RunRecord


def write_reports(record: RunRecord, options: Namespace) -> None:
    if options.json:
        options.json.parent.mkdir(parents=True, exist_ok=True)
        options.json.write_text(json.dumps(asdict(record), indent=1), encoding="utf-8")
