import os

import pytest

# Other games' files are not part of this repository.
collect_ignore = [] if os.environ.get("GDRULES_PUBLIC_TRES") else ["test_public_files.py"]

TABLE = """[gd_resource type="Resource" format=3]
[ext_resource type="Script" path="res://any/item_table.gd" id="table"]
[ext_resource type="Script" path="res://any/item_row.gd" id="row"]
{sections}[resource]
script = ExtResource("table")
rows = Array[ExtResource("row")]([{listed}])
"""
ROW = '[sub_resource type="Resource" id="r{index}"]\nscript = ExtResource("row")\n{body}\n'


@pytest.fixture
def table_file(tmp_path):
    """Writes a table from the bodies of its rows, the first of which starts on line 6."""

    def write(*rows, replace=("", "")):
        sections = "".join(ROW.format(index=index, body=body) for index, body in enumerate(rows))
        listed = ", ".join(f'SubResource("r{index}")' for index in range(len(rows)))
        path = tmp_path / "table.tres"
        path.write_bytes(TABLE.format(sections=sections, listed=listed).replace(*replace).encode())
        return path

    return write
