"""`fuzz_rng` catches plausible mistakes in the GDScript service, and shrinks them."""

import pytest

from tests.support.planted import as_parameters, assert_caught, bugs_in

bug = bugs_in("core/rng_{}.gd", row="fuzz_rng")

TAKEN_SEED = "_derivation.call(_master_seed, _counter, _salt)"
PEEK = "\treturn _derivation.call(_master_seed, index, _salt)"

BUGS = [
    bug(
        "a shift drags the sign",
        "service",
        "(word >> bits) & ((1 << (64 - bits)) - 1)",
        "word >> bits",
        calls=2,
    ),
    bug(
        "takes count from 0",
        "service",
        TAKEN_SEED,
        "_derivation.call(_master_seed, _counter - 1, _salt)",
        calls=2,
    ),
    bug(
        "one purpose has its own stream",
        "service",
        TAKEN_SEED,
        TAKEN_SEED + ' + int(purpose == "gp_drop")',
        calls=2,
    ),
    bug("a peek counts", "service", PEEK, "\t_counter += 1\n" + PEEK, calls=3),
    bug("seed 0 is refused", "service", "if _counter > 0:", "if _counter > 0 or master_seed == 0:", calls=1),
    bug("reseeding after one take", "service", "if _counter > 0:", "if _counter > 1:", calls=3),
    bug(
        "a restore never rewinds",
        "service",
        "_counter = state[1]",
        "_counter = maxi(_counter, state[1])",
        calls=4,
    ),
    bug("a 32-bit counter", "service", "_counter += 1", "_counter = (_counter + 1) & 0xFFFFFFFF", calls=2),
    bug(
        "a seed saved as a float",
        "snapshot",
        '"master_seed": master_seed',
        '"master_seed": int(float(master_seed))',
        calls=2,
    ),
    bug("JSON rounds the seed", "snapshot", "absf(number) < FLOAT_LIMIT", "true", calls=3),
    bug(
        "a game's formula is ignored",
        "service",
        "_derivation = derivation",
        "_derivation = derive",
        calls=3,
        row="rng_portability",
    ),
]


@pytest.mark.parametrize("bug", as_parameters(BUGS, always=1))
def test_is_caught_and_shrunk(bug, godot, tmp_path):
    assert_caught(bug, godot, tmp_path)
