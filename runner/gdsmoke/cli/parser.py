"""The command line."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from gdsmoke import __version__

if TYPE_CHECKING:
    from argparse import _ArgumentGroup

CHECK_TIMEOUT, DIFF_TIMEOUT, _IMPORT_TIMEOUT = 30, 60, 300
_ABOUT_MANIFEST = "the file, or its folder (default: ./manifest.toml)"
_EXAMPLES = """examples:
  gdsmoke check my_game                check every script, scene and resource
  gdsmoke diff HEAD my_game            see whether your edits changed what the scripts do
  gdsmoke init my_game                 write a manifest for a project's smoke scripts
  gdsmoke run my_game                  run them
  gdsmoke example demo                 copy out the sample game, with both targets

exit codes:
  0  everything was as declared
  1  something was red
  2  the run could not be made"""


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="gdsmoke",
        description="A headless smoke harness for Godot 4.",
        epilog=_EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"gdsmoke {__version__}")
    # All commands make their request in one way, so those that lack an option get its default.
    parser.set_defaults(k="", m="", row=[], target=[], shard=None, lf=False, j=1, x=False)
    parser.set_defaults(require_all=False, keep=False, logs=None, v=False, cov=False, cov_fail_under=None)
    parser.set_defaults(lcov=None, cov_xml=None, cov_html=None)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, add_arguments, summary, example in (
        (
            "run",
            _run,
            "run the rows of a manifest",
            "-k 'default or dup_key' --target godot --junit smoke.xml",
        ),
        (
            "check",
            _check,
            "check every script, scene and resource of a project, with no manifest",
            "my_game --exclude 'tests/broken/'",
        ),
        (
            "diff",
            _diff,
            "find calls on which the working tree and a git revision behave differently",
            "HEAD my_game --script res://rules.gd",
        ),
        (
            "baseline",
            _baseline,
            "record the errors that are logged today, so that only new ones are red",
            "my_game",
        ),
        ("watch", _unsharded, "run the rows again on every save, the likely reds first", "-m quick"),
        ("list", _selection, "show the rows, and the command that each would run", "-m slow"),
        ("init", _init, "write a manifest for the smoke scripts of a project", "my_game"),
        (
            "replay",
            _replay,
            "run a call file, and print it as observed",
            "bug.jsonl --row default --target godot",
        ),
        ("fuzz", _fuzz, "run the fuzz rows for longer", "-k fuzz_status --calls 1000000 --save calls"),
        ("report", _report, "merge the results of shards into one verdict", "shard-*.json --html smoke.html"),
        ("clean", lambda _: None, "remove the private copies of projects from the cache folder", ""),
        ("example", _example, "copy out the sample game, roots and manifest", "demo"),
    ):
        epilog = f"example:\n  gdsmoke {name} {example}".rstrip()
        add_arguments(
            commands.add_parser(
                name,
                help=summary,
                description=summary,
                epilog=epilog,
                formatter_class=RawDescriptionHelpFormatter,
            )
        )
    return parser


def manifest_at(given: str | Path) -> Path:
    """A folder, or its project.godot, stands for the manifest.toml in it."""
    path = Path(given)
    folder = path.parent if path.name == "project.godot" else path
    return folder / "manifest.toml" if os.path.isdir(folder) else path  # noqa: PTH112 (never raises)


def timeout_flags(options: Namespace, usual: float) -> list[str]:
    """Gives the flags that repeat the limits which the user changed."""
    limits = (
        ("timeout", options.timeout, usual),
        ("import-timeout", options.import_timeout, _IMPORT_TIMEOUT),
    )
    return [f"--{name}={seconds:g}" for name, seconds, default in limits if seconds != default]


def _run(parser: ArgumentParser) -> None:
    _selection(parser)
    _scheduling(parser)
    parser.add_argument("--lf", action="store_true", help="only what was red last time, if anything was")
    _coverage(parser)


def _check(parser: ArgumentParser) -> None:
    _project(parser)
    _check_keys(parser)
    _report_files(parser, verbose=False)


def _check_keys(parser: "ArgumentParser | _ArgumentGroup") -> None:
    parser.add_argument(
        "--exclude", action="append", default=[], metavar="GLOB", help="leave these files or folders out"
    )
    parser.add_argument("--addons", action="store_true", help="check addons/ too")
    _timeouts(parser, CHECK_TIMEOUT, "one file")


def _baseline(parser: ArgumentParser) -> None:
    _unsharded(parser)
    _check_keys(parser.add_argument_group("without a manifest", "These are the options of check."))


def _diff(parser: ArgumentParser) -> None:
    parser.add_argument("revision", metavar="REV", help="a commit, branch or tag, such as HEAD")
    _project(parser)
    parser.add_argument(
        "--script", action="append", default=[], metavar="PATH", help="default: each script that differs"
    )
    _generation(parser, 10_000, "script")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="another one makes other calls")
    parser.add_argument("--allow-unreached", action="store_true", help="accept changed lines that never ran")
    parser.add_argument(
        "--allow-unsafe", action="store_true", help="let calls reach programs, the network and other files"
    )
    _timeouts(parser, DIFF_TIMEOUT, "a start, of which a call has a twentieth")
    _scheduling(parser, optional_targets=False)


def _unsharded(parser: ArgumentParser) -> None:
    _selection(parser, shards=False)
    _scheduling(parser)


def _fuzz(parser: ArgumentParser) -> None:
    _selection(parser, shards=False)
    _scheduling(parser)
    _generation(parser, 100_000, "row")
    parser.add_argument("--seed", type=int, metavar="S", help="default: a new one, which is printed")


def _replay(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a call file")
    parser.add_argument(
        "--row", required=True, metavar="NAME", help="the row whose root and arguments to use"
    )
    parser.add_argument("--target", required=True, metavar="NAME", help="where to run the calls")
    parser.add_argument("--manifest", type=manifest_at, default=".", help=_ABOUT_MANIFEST)


def _report(parser: ArgumentParser) -> None:
    parser.add_argument("results", type=Path, nargs="+", metavar="JSON", help="what `run --json` wrote")
    parser.add_argument(
        "--allow-absent", action="store_true", help="tolerate rows whose optional target was absent"
    )
    _report_files(parser)
    _coverage(parser)


def _init(parser: ArgumentParser) -> None:
    _project(parser)
    parser.add_argument(
        "--update", action="store_true", help="append rows for new tests to the project's manifest"
    )


def _example(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")


def _project(parser: ArgumentParser) -> None:
    parser.add_argument(
        "project", type=Path, nargs="?", default=Path(), metavar="PROJECT", help="default: here"
    )


def _timeouts(parser: "ArgumentParser | _ArgumentGroup", timeout: float, subject: str) -> None:
    for name, default, what in (
        ("timeout", timeout, subject),
        ("import-timeout", _IMPORT_TIMEOUT, "the import"),
    ):
        summary = f"the limit for {what} (default: {default})"
        parser.add_argument(f"--{name}", type=_seconds, default=default, metavar="SECONDS", help=summary)


def _generation(parser: ArgumentParser, calls: int, unit: str) -> None:
    parser.add_argument(
        "--calls", type=_calls, default=calls, metavar="N", help=f"for each {unit} (default: {calls})"
    )
    parser.add_argument(
        "--save", type=Path, metavar="DIR", help="for shrunk call files (default: the cache folder)"
    )


def _selection(parser: ArgumentParser, *, shards: bool = True) -> None:
    parser.add_argument(
        "manifest", type=manifest_at, nargs="?", default=".", metavar="MANIFEST", help=_ABOUT_MANIFEST
    )
    parser.add_argument(
        "-k", default="", metavar="WORDS", help="items whose name or tags hold these words, as in pytest"
    )
    parser.add_argument("-m", default="", metavar="TAGS", help="rows with these tags, as in pytest")
    parser.add_argument(
        "--row", action="append", default=[], metavar="NAME", help="only the row of exactly this name"
    )
    parser.add_argument(
        "--target", action="append", default=[], metavar="NAME", help="only what runs or ends on it"
    )
    if shards:
        parser.add_argument("--shard", metavar="I/N", help="only this share of the rows, from 1")


def _scheduling(parser: ArgumentParser, *, optional_targets: bool = True) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    parser.add_argument(
        "-j", type=_positive, default=cores, metavar="N", help="processes at once (default: the cores)"
    )
    parser.add_argument("-x", action="store_true", help="stop after the first red item")
    if optional_targets:
        parser.add_argument(
            "--require-all", action="store_true", help="an absent optional target is an error"
        )
    parser.add_argument("--keep", action="store_true", help="keep each process's data root and user folder")
    parser.add_argument("--logs", type=Path, metavar="DIR", help="write each item's whole log there")
    _report_files(parser)


def _coverage(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("coverage", "Each of these implies --cov.")
    group.add_argument("--cov", action="store_true", help="show the lines and branches that no row reached")
    group.add_argument(
        "--cov-fail-under", type=_percent, metavar="PERCENT", help="red below this share of branches"
    )
    group.add_argument("--lcov", type=Path, metavar="FILE", help="write LCOV")
    group.add_argument("--cov-xml", type=Path, metavar="FILE", help="write Cobertura XML")
    group.add_argument("--cov-html", type=Path, metavar="DIR", help="write pages with the rows of each line")


def _report_files(parser: ArgumentParser, *, verbose: bool = True) -> None:
    if verbose:
        summary = "every row and every problem, and a single row's output as it comes"
        parser.add_argument("-v", "--verbose", dest="v", action="store_true", help=summary)
    for name, content in (
        ("json", "the results, for `gdsmoke report`"),
        ("junit", "JUnit XML"),
        ("html", "one self-contained page"),
        ("markdown", "a summary in Markdown"),
    ):
        parser.add_argument(f"--{name}", type=Path, metavar="FILE", help=f"write {content}")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f'"{text}" is not a whole number above 0')
    return int(text)


def _calls(text: str) -> int:
    from gdsmoke.manifest.model import MOST_FUZZ_CALLS

    if _positive(text) > MOST_FUZZ_CALLS:
        raise ArgumentTypeError(f"it can be at most {MOST_FUZZ_CALLS:,}; for more, use several seeds")
    return int(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < float("inf"):
            return float(text)
    raise ArgumentTypeError(f'"{text}" is not a number of seconds above 0')


def _percent(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) / 100 <= 1:
            return float(text)
    raise ArgumentTypeError(f'"{text}" is not a number from 0 to 100')
