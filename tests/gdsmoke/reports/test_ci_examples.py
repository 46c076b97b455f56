"""The commands of the CI files that people copy work as they are written."""

import re
import shlex

import pytest
import yaml

from tests.support.harness import REPO, gdsmoke

COMMAND = re.compile(r"(?:gdsmoke (?:run|report)|ci/smoke) (.*)")
SHARD = re.compile(r"\$\{\{ matrix\.shard \}\}|\$CI_NODE_INDEX")
SHARDS = re.compile(r"\$\{\{ strategy\.job-total \}\}|\$CI_NODE_TOTAL")


@pytest.mark.full
@pytest.mark.parametrize("file", [".github/workflows/ci.yml", "docs/ci/github.yml", "docs/ci/gitlab.yml"])
def test_a_shard_and_the_merge(file, tmp_path):
    text = (REPO / file).read_text("utf-8")
    assert yaml.safe_load(text)
    (tmp_path / "manifest.toml").write_text(
        '[targets.fake]\ncommand = ["echo", "PASS a"]\n[[smoke]]\nname = "one"\n'
    )
    shard, merge, *whole_runs = COMMAND.findall(text)
    for options in (SHARDS.sub("1", SHARD.sub("1", shard)), *whole_runs):
        assert gdsmoke("run", *shlex.split(options), cwd=tmp_path).code == 0
    pattern, *flags = shlex.split(merge)
    assert gdsmoke("report", *tmp_path.glob(pattern), *flags, cwd=tmp_path).code == 0
    assert "GREEN" in (tmp_path / "smoke.html").read_text("utf-8")
