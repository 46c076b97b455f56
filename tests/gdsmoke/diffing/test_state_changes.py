"""Changes of state that hash() or var_to_bytes() hides. The expected answers follow from each script."""

import pytest

from tests.gdsmoke.diffing.test_signature_rows import compare
from tests.gdsmoke.diffing.test_steering import versions
from tests.support.harness import why

# No generated step can write what this getter reads, so only `change` changes it.
SHOWN = "var shown:\n\tget:\n\t\treturn _value\n"
# An object's hash is that of its address, which a new node mostly takes over from a freed one.
REPLACING = """func _init():
\tadd_child(Node2D.new())
func change() -> void:
\tvar made := [Node2D.new()]
\tvar address := hash(get_child(0))
\tget_child(0).free()
\twhile hash(made[-1]) != address and made.size() < 1000:
\t\tmade.append(Node2D.new())
\tadd_child(made.pop_back())
\tfor each in made:
\t\teach.free()
\tget_child(0).z_index = <>
"""
SCRIPTS = {
    "null": versions(SHOWN + "var _value\nfunc change() -> void:\n\t_value = <>\n", "null", "false"),
    "entry": versions(
        SHOWN + 'var _value := {"seen": null}\nvar turns := 0\n'
        "func change() -> void:\n\tturns += 1\n\t_value.seen = <>\n",
        "null",
        "false",
    ),
    "text": versions(SHOWN + 'var _value := "aQ"\nfunc change() -> void:\n\t_value = "<>"\n', "aQ", "b0"),
    "child": versions(REPLACING, "1", "2"),
    # The engine cannot encode an array that holds itself.
    "cycle": versions(
        SHOWN + "var _value\nvar _ring := [self]\nvar ring:\n\tget:\n\t\treturn _ring\n"
        "func _init():\n\t_ring.append(_ring)\nfunc change() -> void:\n\t_value = <>\n",
        "null",
        "false",
    ),
    # It encodes a freed object as null.
    "freed": versions(
        SHOWN
        + "var _value\nfunc change() -> void:\n\tvar made := Node.new()\n\t_value = <>\n\tmade.free()\n",
        "null",
        "made",
    ),
}


@pytest.fixture(scope="module")
def results(godot, tmp_path_factory):
    return compare(tmp_path_factory.mktemp("sides"), SCRIPTS, 280)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("null", "false"),
        ("entry", "false"),
        ("text", "b0"),
        ("child", "z_index"),
        ("cycle", "false"),
        ("freed", "freed"),
    ],
)
def test_change_that_keeps_the_hash_or_the_bytes_is_a_difference(results, name, text):
    assert results[name].difference, results[name].outcome
    assert text in why(results[name])
