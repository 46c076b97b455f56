"""The port of RandomNumberGenerator against what the engine itself gave."""

import json
from pathlib import Path

import pytest

from gdrules.rng import RandomNumberGenerator

CASES = json.loads((Path(__file__).parent / "rng_vectors.json").read_text("utf-8"))["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["seed"])
def test_matches_the_engine_bit_for_bit(case):
    generator = RandomNumberGenerator(int(case["seed"]))
    assert generator.state == int(case["state_after_seed"])
    for method, arguments, result in case["calls"]:
        assert getattr(generator, method)(*arguments) == result, (method, arguments)
    assert generator.state == int(case["state_at_end"])


def test_an_unsigned_seed_is_the_signed_one_with_its_bits():
    unsigned, signed = RandomNumberGenerator(2**64 - 1), RandomNumberGenerator(-1)
    assert (unsigned.seed, unsigned.state) == (-1, signed.state)
