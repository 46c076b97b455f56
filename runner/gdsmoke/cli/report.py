"""`gdsmoke report`: one verdict from the results of a run's shards."""

from argparse import Namespace

from gdsmoke.cli.shared import conclude, wants_coverage
from gdsmoke.errors import UsageError
from gdsmoke.merging import Part, merge
from gdsmoke.reports.result_file import read_record
from gdsmoke.reports.terminal import Terminal
from gdsmoke.running.coverage import with_coverage


def main(options: Namespace) -> int:
    parts = [Part(str(path), read_record(path)) for path in options.results]
    record = merge(parts, allow_absent=options.allow_absent)
    if record.measured is not None:
        record = with_coverage(record, options.cov_fail_under or 0)
    elif wants_coverage(options):
        files = ", ".join(part.file for part in parts if part.record.measured is None)
        raise UsageError(f"{files}: has no coverage data; run every shard with --cov")
    return conclude(record, options, Terminal())
