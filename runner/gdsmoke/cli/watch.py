"""`gdsmoke watch`: the matrix, again after every save."""

from argparse import Namespace
from dataclasses import replace
from functools import partial

from gdsmoke.cli.shared import conclude, refuse_overwriting, report_files, request_of
from gdsmoke.manifest.load import load_manifest
from gdsmoke.reports.terminal import Terminal
from gdsmoke.running.run import signals_interrupt
from gdsmoke.watching.loop import Watch


def main(options: Namespace) -> int:
    refuse_overwriting(load_manifest(options.manifest), options)
    request, terminal = replace(request_of(options), live=False), Terminal()
    written = [*report_files(options).values(), *filter(None, [options.logs])]
    with signals_interrupt():
        Watch(
            options.manifest,
            request,
            terminal,
            partial(conclude, options=options, terminal=terminal),
            written,
        ).run()
