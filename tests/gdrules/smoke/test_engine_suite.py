"""The GDScript suites' `equal` fails for every difference, however well a lookup hides it."""

import pytest

from tests.support.harness import why
from tests.support.planted import Copy
from tests.support.projects import write

DIFFERENT = {
    "another_key_for_null": ('{"oops": 1}', '{"error": null}'),
    "nested_key": ('[{"ok": true, "oops": null}]', '[{"ok": true, "error": null}]'),
    "missing_key": ("{}", '{"error": null}'),
    "extra_key": ('{"error": null}', "{}"),
    "key_type": ("{1.0: null}", "{1: null}"),
    "value_type": ('{"hp": [1.0]}', '{"hp": [1]}'),
    "length": ("[null]", "[]"),
}
SAME = ('{"b": [1, null], &"a": null}', '{"a": null, "b": [1, null]}')


@pytest.fixture(scope="module")
def result(godot, tmp_path_factory):
    copy = Copy(godot, tmp_path_factory.mktemp("equal"), "rng_autoload")
    checks = ", ".join(
        f'"{name}": equal.bind({actual}, {expected}, "it")'
        for name, (actual, expected) in (DIFFERENT | {"rng.autoload": SAME}).items()
    )
    suite = f"extends SmokeSuite\nfunc checks() -> Dictionary[String, Callable]:\n\treturn {{{checks}}}\n"
    write(copy.folder / "game/smoke/suites/rng_autoload.gd", suite)
    return copy.run().only


@pytest.mark.parametrize("name", DIFFERENT)
def test_a_difference_fails_the_check(result, name):
    assert f"FAIL {name}: it " in why(result)


def test_equal_values_pass_in_any_order_of_keys(result):
    assert "PASS rng.autoload" in result.log
