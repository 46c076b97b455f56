"""`fuzz_rng` catches plausible mistakes in the GDScript service, and shrinks them."""

from functools import partial

import pytest

from tests.support.planted import Bug, assert_caught, one_then_all

bug = partial(Bug, file="core/rng_service.gd", row="fuzz_rng")

TAKEN_SEED = "derive(_master_seed, _counter, _salt)"
PEEK = "\treturn derive(_master_seed, index, _salt)"

BUGS = [
    bug(
        "a shift drags the sign", old="(word >> bits) & ((1 << (64 - bits)) - 1)", new="word >> bits", calls=2
    ),
    bug("takes count from 0", old=TAKEN_SEED, new="derive(_master_seed, _counter - 1, _salt)", calls=2),
    bug(
        "one purpose has its own stream",
        old=TAKEN_SEED,
        new=TAKEN_SEED + ' + int(purpose == "gp_drop")',
        calls=2,
    ),
    bug("a peek counts", old=PEEK, new="\t_counter += 1\n" + PEEK, calls=3),
    bug("seed 0 is refused", old="if _counter > 0:", new="if _counter > 0 or master_seed == 0:", calls=1),
    bug("reseeding after one take", old="if _counter > 0:", new="if _counter > 1:", calls=3),
    bug(
        "a restore never rewinds", old="_counter = counter", new="_counter = maxi(_counter, counter)", calls=4
    ),
    bug("a 32-bit counter", old="_counter += 1", new="_counter = (_counter + 1) & 0xFFFFFFFF", calls=2),
    bug(
        "a seed saved as a float",
        old='"master_seed": _master_seed',
        new='"master_seed": int(float(_master_seed))',
        calls=2,
    ),
]


@pytest.mark.parametrize("bug", one_then_all(BUGS))
def test_is_caught_and_shrunk(bug, godot, tmp_path):
    assert_caught(bug, godot, tmp_path)
