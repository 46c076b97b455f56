"""The matrix's fuzz rows catch plausible mistakes in the GDScript container, and shrink them."""

import pytest

from tests.support.planted import Bug, assert_caught, one_then_all

CONTAINER = "systems/status/status_container.gd"
INSTANCE = "systems/status/status_instance.gd"
SOURCE = "systems/status/status_source.gd"

ADD_LAYER = "\t\tinstance.layers += 1\n"
REFRESH = "instance.remaining_settlements = instance.row.duration_settlements"
AT_CAP = "instance.layers >= row.max_stack"
SUM = "layers * row.magnitude"
RETURN_VIEWS = "\treturn views\n"
SORT_VIEWS = "\tviews.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return {})\n" + RETURN_VIEWS
SAME_ID = "\t\tif instance.row.effect_id == effect_id:\n"
ON_SIDE = "\t\tif instance.row.target_side == SIDES.get(side):\n"
ALREADY_ACTIVE = '\t\treturn _refuse("already_active"'

BUGS = [
    Bug(
        "a layer resets the clock",
        CONTAINER,
        ADD_LAYER,
        ADD_LAYER + "\t\tinstance.remaining_settlements = row.duration_settlements\n",
        calls=5,
    ),
    Bug("one layer too many", CONTAINER, AT_CAP, "instance.layers > row.max_stack", calls=3),
    Bug("one layer too few", CONTAINER, AT_CAP, "instance.layers + 1 >= row.max_stack", calls=3),
    Bug("a refresh adds a layer", CONTAINER, REFRESH, REFRESH + "\n\t\tinstance.layers += 1", calls=4),
    Bug("a refresh does nothing", CONTAINER, REFRESH, "pass", calls=5),
    Bug(
        "a merge takes the new source",
        CONTAINER,
        ADD_LAYER,
        ADD_LAYER + "\t\tinstance.source = origin\n",
        calls=4,
    ),
    Bug(
        "a merge moves to the end",
        CONTAINER,
        ADD_LAYER,
        ADD_LAYER + "\t\t_instances.erase(instance)\n\t\t_instances.append(instance)\n",
        calls=5,
    ),
    Bug(
        "the same fact counts once",
        CONTAINER,
        ADD_LAYER,
        "\t\tinstance.layers += int(origin.origin_cell != instance.source.origin_cell)\n",
        calls=4,
    ),
    Bug(
        "merges by display name",
        CONTAINER,
        SAME_ID,
        "\t\tif instance.row.display_name == _config.find(StatusEffectTable, effect_id).display_name:\n",
        calls=4,
    ),
    Bug("sorted by id", CONTAINER, RETURN_VIEWS, SORT_VIEWS.format("a.effect_id < b.effect_id"), calls=4),
    Bug(
        "a sort that is unstable in a crowd",
        CONTAINER,
        RETURN_VIEWS,
        SORT_VIEWS.format("a == null"),
        calls=19,
    ),
    Bug("any unknown side is the enemy", CONTAINER, "SIDES.get(side)", "SIDES.get(side, 1)", calls=3),
    Bug("a clamp", INSTANCE, SUM, f"maxi({SUM}, -100)", calls=4),
    Bug("the sixteenth layer is lost", INSTANCE, SUM, "mini(layers, 15) * row.magnitude", calls=18),
    Bug("a 32-bit sum", INSTANCE, SUM, f"Vector2i({SUM}, 0).x", calls=3),
    Bug("a returned alias", INSTANCE, "source.origin_cell.duplicate()", "source.origin_cell", calls=4),
    Bug(
        "a six-bit clock",
        INSTANCE,
        "= granted.duration_settlements",
        "= granted.duration_settlements & 63",
        calls=3,
    ),
    Bug("effects survive the battle", CONTAINER, "\t_instances.clear()\n", "", calls=4),
    Bug(
        "a refused start clears",
        CONTAINER,
        ALREADY_ACTIVE,
        "\t\t_instances.clear()\n" + ALREADY_ACTIVE,
        calls=4,
    ),
    Bug(
        "expiry comes a round late",
        CONTAINER,
        "remaining_settlements > 0",
        "remaining_settlements >= 0",
        calls=3,
    ),
    Bug(
        "a decay reports one expiry at most",
        CONTAINER,
        "\treturn expired\n",
        "\treturn mini(expired, 1)\n",
        calls=4,
    ),
    Bug("any source class will do", SOURCE, " and kind in SOURCE_CLASSES", "", calls=2),
    Bug("a cell may have three numbers", SOURCE, "cell.size() == 2", "cell.size() >= 2", calls=2),
    Bug(
        "a refresh reads the live row",
        CONTAINER,
        REFRESH,
        "instance.remaining_settlements = row.duration_settlements",
        calls=5,
        row="fuzz_swaps",
    ),
    Bug(
        "the cap comes from the old row",
        CONTAINER,
        AT_CAP,
        "instance.layers >= instance.row.max_stack",
        calls=4,
        row="fuzz_swaps",
    ),
    Bug(
        "a query reads the live row",
        CONTAINER,
        ON_SIDE,
        "\t\tvar live: StatusEffectRow = _config.find(StatusEffectTable, instance.row.effect_id)\n"
        "\t\tinstance.row = live if live else instance.row\n" + ON_SIDE,
        calls=4,
        row="fuzz_swaps",
    ),
    Bug("a wrong diagnostic", CONTAINER, '"stack_full"', '"bad_source"', calls=4, row="fuzz_swaps"),
]


@pytest.mark.parametrize("bug", one_then_all(BUGS))
def test_is_caught_and_shrunk(bug, godot, tmp_path):
    assert_caught(bug, godot, tmp_path)
