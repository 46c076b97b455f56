"""Checks that the stream survives a saved game in JSON, and that another game can bring its own formula."""

from gdrules.smoke.choices import INT64_EDGES
from gdsmoke.script import Case, Suite

suite = Suite()


@suite.check("rng.json")
def a_snapshot_survives_json_to_the_last_bit(case: Case) -> None:
    rng = case.object("rng")
    for master_seed in *INT64_EDGES, 2**53 - 1, 2**53, -(2**53) - 1, -2526012914936777435:
        for counter in 3, 2**62 + 1:
            saved = {"master_seed": master_seed, "counter": counter}
            rng.restore(saved)
            case.equal([rng.restore_through_json(), rng.snapshot()], [True, saved], "the round trip")


@suite.check("rng.json_rounded")
def a_number_that_json_may_have_rounded_is_refused(case: Case) -> None:
    rng = case.object("rng")
    whole = {"master_seed": 2.0**60, "counter": 1.0, "master_seed_hex": "1000000000000001"}
    case.equal([rng.restore(whole), rng.snapshot()["master_seed"]], [True, 2**60 + 1], "the whole snapshot")
    for digits in None, 1.0, "1000000000000001\n", "100000000000000g", "2000000000000001":
        case.equal(rng.restore(whole | {"master_seed_hex": digits}), False, f"restoring with {digits!r}")
    for counter in 1.5, -1.0, float("nan"), float("inf"):
        case.equal(rng.restore(whole | {"counter": counter}), False, f"restoring the counter {counter}")


@suite.check("rng.derivation")
def a_games_own_formula_gives_every_seed(case: Case) -> None:
    rng = case.object("rng")
    rng.renew(1000, True, True)
    rng.set_master_seed(7)
    case.equal([rng.peek(5), rng.take("board_gen"), rng.take("gp_drop")], [5007, 1007, 2007], "the seeds")
    case.equal(rng.peek(2**62), 7, "a seed that wraps")
