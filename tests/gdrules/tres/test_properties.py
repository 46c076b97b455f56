import random
import re
import shutil

from hypothesis import given, settings
from hypothesis import strategies as st

from gdrules import tres
from tests.gdrules.tres.corpus_schemas import CORPUS, ItemTable, schema_of
from tests.gdrules.tres.engine_json import exact, tagged
from tests.gdrules.tres.mutations import mutate

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def quoted(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def array(items, blank):
    return f"[{blank}{f',{blank}'.join(text for text, _ in items)}]", [value for _, value in items]


def dictionary(entries, blank):
    text = ",".join(f"{blank}{quoted(key)}{blank}:{text}" for key, (text, _) in entries.items())
    return f"{{{text}{blank}}}", tres.Dictionary([(key, value) for key, (_, value) in entries.items()])


# Each strategy gives a value's text with the value.
texts = st.text(st.characters(min_codepoint=1, exclude_categories=["Cs"]) | st.sampled_from('"\\\n;[]='))
blanks = st.sampled_from(["", " ", "\n", "\r\n\t", ' ; a "comment" ]\n'])
scalars = st.one_of(
    st.sampled_from([("null", None), ("true", True), ("false", False)]),
    st.integers(-(2**63), 2**63 - 1).map(lambda number: (str(number), number)),
    st.integers(-(10**14), 10**14).map(lambda number: (f"{number}e-6", number / 1e6)),
    texts.map(lambda text: (quoted(text), text)),
    texts.map(lambda text: ("&" + quoted(text), tres.StringName(text))),
)
values = st.recursive(
    scalars,
    lambda inner: (
        st.builds(array, st.lists(inner), blanks)
        | st.builds(dictionary, st.dictionaries(texts, inner), blanks)
    ),
    max_leaves=8,
)


@seeded
@given(values, st.sampled_from([" = ", "="]))
def test_a_written_value_is_read_back(written, equals):
    text, value = written
    document = tres.parse(f'[gd_resource type="Resource"]\n[resource]\na{equals}{text}\nb = 1\n')
    assert exact(tagged(document.resource.properties["a"])) == exact(tagged(value))
    assert document.line_at(document.resource.offsets["b"]) == 4 + text.count("\n")


plain = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3) | st.integers(), inner),
    max_leaves=4,
)
rows = st.dictionaries(st.sampled_from(["id", "speed", "rarity", "size", "stats", "effects", "next"]), plain)


@seeded
@given(st.lists(rows | plain, max_size=3))
def test_any_plain_data_gives_a_row_for_each_row(data):
    bound = tres.bind_plain({"rows": data}, ItemTable)
    assert len(bound.value.rows) == len(data)
    assert bound.is_sound() == (not bound.problems)


def test_damage_gives_problems_with_a_place_and_never_another_error(tmp_path):
    chance = random.Random(5)
    originals = sorted(shutil.copytree(CORPUS, tmp_path / "project").glob("*.tres"))
    path = tmp_path / "project" / "damaged.tres"
    refused = 0
    for _ in range(1500):
        original = chance.choice(originals)
        source = mutate(original.read_bytes(), chance)
        path.write_bytes(source)
        bound = tres.read(path, schema_of(original), project=path.parent)
        assert bound.value is not None or bound.problems, source
        for problem in bound.problems:
            assert problem.file != str(path) or 1 <= problem.line <= source.count(b"\n") + 1, source
        refused += bool(bound.problems)
    assert 1000 < refused < 1500


def test_a_table_cut_short_anywhere_is_refused(tmp_path):
    source = (CORPUS / "saved_table.tres").read_bytes().rstrip()
    path = tmp_path / "cut.tres"
    for token in re.finditer(rb"\w+|\S", source):
        path.write_bytes(source[: token.start()])
        assert tres.read(path, ItemTable).problems, token
