"""The pytest plugin. Every pytest loads this module, so it stays light until a manifest is named."""

import re
from pathlib import Path

import pytest

RUNS_KEY = "gdsmoke_runs"
_MANIFEST_TABLE = re.compile(rb"^\W*(?:\[\[\s*smoke\s*\]\]|include\s*=(?s:.*)^\[targets\.)", re.MULTILINE)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("gdsmoke_manifest", "A gdsmoke manifest to collect.", type="paths")
    group = parser.getgroup("gdsmoke")
    group.addoption("--gdsmoke-target", action="append", default=[], metavar="NAME", help="only this target")
    group.addoption("--gdsmoke-shard", metavar="I/N", help="only this share of the rows, from 1")
    group.addoption(
        "--gdsmoke-require-all", action="store_true", help="an absent optional target is an error"
    )
    group.addoption("--gdsmoke-keep", action="store_true", help="keep each process's folders")


def pytest_configure(config: pytest.Config) -> None:
    worker_input = getattr(config, "workerinput", None)
    if worker_input is not None and RUNS_KEY in worker_input:
        from gdsmoke.plugin.items import join_as_worker

        _named_manifests(config)
        join_as_worker(config, worker_input)
    elif worker_input is None and (manifests := _named_manifests(config)):
        from gdsmoke.plugin.standalone import Standalone

        config.pluginmanager.register(Standalone(manifests))


def _named_manifests(config: pytest.Config) -> list[Path]:
    """Also adds the ini option's manifests to the arguments, unless the command line chose other tests."""
    arguments = [(config.invocation_params.dir / each.partition("::")[0]).resolve() for each in config.args]
    manifests = [path for path in arguments if _is_manifest(path)]
    for path in map(Path.resolve, config.getini("gdsmoke_manifest")):
        if any(path.is_relative_to(argument) for argument in arguments):
            manifests.append(path)
        elif config.args_source is not pytest.Config.ArgsSource.ARGS:
            manifests.append(path)
            config.args.append(str(path))
    return list(dict.fromkeys(manifests))


def _is_manifest(path: Path) -> bool:
    """Other plugins collect TOML files too."""
    if path.suffix != ".toml" or not path.is_file():
        return False
    return path.name == "manifest.toml" or bool(_MANIFEST_TABLE.search(path.read_bytes()))
