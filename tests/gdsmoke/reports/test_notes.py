from dataclasses import replace

from gdsmoke.reports import result_file
from tests.support.harness import gdsmoke


def test_the_notes_of_all_shards_reach_every_report_once(record, tmp_path):
    for index, notes in enumerate((["on both"], ["on both", "on the second"]), 1):
        shard = replace(record, shard=(index, 2), notes=notes)
        (tmp_path / f"{index}.json").write_text(result_file.render(shard))
    files = ["--json=r.json", "--junit=r.xml", "--html=r.html", "--markdown=r.md"]
    run = gdsmoke("report", "1.json", "2.json", *files, cwd=tmp_path, env={"GITHUB_ACTIONS": "true"})
    terminal, _, annotations = run.out.partition("\n::")
    for text in (terminal, annotations, *(file.read_text("utf-8") for file in tmp_path.glob("r.*"))):
        assert (text.count("on both"), text.count("on the second")) == (1, 1), text
