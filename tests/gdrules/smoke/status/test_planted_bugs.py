"""The matrix's fuzz rows catch plausible mistakes in the GDScript container, and shrink them."""

import pytest

from tests.support.planted import as_parameters, assert_caught, bugs_in

bug = bugs_in("systems/status/status_{}.gd", row="fuzz_status")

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
    bug(
        "a layer resets the clock",
        "container",
        ADD_LAYER,
        ADD_LAYER + "\t\tinstance.remaining_settlements = row.duration_settlements\n",
        calls=5,
    ),
    bug("one layer too many", "container", AT_CAP, "instance.layers > row.max_stack", calls=3),
    bug("one layer too few", "container", AT_CAP, "instance.layers + 1 >= row.max_stack", calls=3),
    bug("a refresh adds a layer", "container", REFRESH, REFRESH + "\n\t\tinstance.layers += 1", calls=4),
    bug("a refresh does nothing", "container", REFRESH, "pass", calls=5),
    bug(
        "a merge takes the new source",
        "container",
        ADD_LAYER,
        ADD_LAYER + "\t\tinstance.source = origin\n",
        calls=4,
    ),
    bug(
        "a merge moves to the end",
        "container",
        ADD_LAYER,
        ADD_LAYER + "\t\t_instances.erase(instance)\n\t\t_instances.append(instance)\n",
        calls=5,
    ),
    bug(
        "the same fact counts once",
        "container",
        ADD_LAYER,
        "\t\tinstance.layers += int(origin.origin_cell != instance.source.origin_cell)\n",
        calls=4,
    ),
    bug(
        "merges by display name",
        "container",
        SAME_ID,
        "\t\tif instance.row.display_name == _config.find(StatusEffectTable, effect_id).display_name:\n",
        calls=4,
    ),
    bug("sorted by id", "container", RETURN_VIEWS, SORT_VIEWS.format("a.effect_id < b.effect_id"), calls=4),
    bug(
        "a sort that is unstable in a crowd",
        "container",
        RETURN_VIEWS,
        SORT_VIEWS.format("a == null"),
        calls=19,
    ),
    bug("any unknown side is the enemy", "container", "SIDES.get(side)", "SIDES.get(side, 1)", calls=3),
    bug("a clamp", "instance", SUM, f"maxi({SUM}, -100)", calls=4),
    bug("the sixteenth layer is lost", "instance", SUM, "mini(layers, 15) * row.magnitude", calls=18),
    bug("a 32-bit sum", "instance", SUM, f"Vector2i({SUM}, 0).x", calls=3),
    bug("a returned alias", "instance", "source.origin_cell.duplicate()", "source.origin_cell", calls=4),
    bug(
        "a six-bit clock",
        "instance",
        "= granted.duration_settlements",
        "= granted.duration_settlements & 63",
        calls=3,
    ),
    bug("effects survive the battle", "container", "\t_instances.clear()\n", "", calls=4),
    bug(
        "a refused start clears",
        "container",
        ALREADY_ACTIVE,
        "\t\t_instances.clear()\n" + ALREADY_ACTIVE,
        calls=4,
    ),
    bug(
        "expiry comes a round late",
        "container",
        "remaining_settlements > 0",
        "remaining_settlements >= 0",
        calls=3,
    ),
    bug(
        "a decay reports one expiry at most",
        "container",
        "\treturn expired\n",
        "\treturn mini(expired, 1)\n",
        calls=4,
    ),
    bug("any source class will do", "source", " and kind in SOURCE_CLASSES", "", calls=2),
    bug("a cell may have three numbers", "source", "cell.size() == 2", "cell.size() >= 2", calls=2),
    bug(
        "a refresh reads the live row",
        "container",
        REFRESH,
        "instance.remaining_settlements = row.duration_settlements",
        calls=5,
        row="fuzz_swaps",
    ),
    bug(
        "the cap comes from the old row",
        "container",
        AT_CAP,
        "instance.layers >= instance.row.max_stack",
        calls=4,
        row="fuzz_swaps",
    ),
    bug(
        "a query reads the live row",
        "container",
        ON_SIDE,
        "\t\tvar live: StatusEffectRow = _config.find(StatusEffectTable, instance.row.effect_id)\n"
        "\t\tinstance.row = live if live else instance.row\n" + ON_SIDE,
        calls=4,
        row="fuzz_swaps",
    ),
    bug("a wrong diagnostic", "container", '"stack_full"', '"bad_source"', calls=4, row="fuzz_swaps"),
]


@pytest.mark.parametrize("bug", as_parameters(BUGS))
def test_is_caught_and_shrunk(bug, godot, tmp_path):
    assert_caught(bug, godot, tmp_path)
