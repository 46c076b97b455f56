"""`gdsmoke report`: one verdict from the results of a run's shards."""

from argparse import Namespace

from gdsmoke.cli.shared import conclude
from gdsmoke.merging import Part, merge
from gdsmoke.reports.result_file import read_record
from gdsmoke.reports.terminal import Terminal


def main(options: Namespace) -> int:
    parts = [Part(str(path), read_record(path)) for path in options.results]
    return conclude(merge(parts, allow_absent=options.allow_absent), options, Terminal())
