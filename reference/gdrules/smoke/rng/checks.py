"""Checks the acceptance criteria of the random service."""

from typing import Any

from gdrules.smoke.services import Services
from gdsmoke.script import Case, Suite

suite = Suite()

SALT = 0x47504C414E
PURPOSES = (
    "board_gen",
    "reward_roll",
    "encounter",
    "armor_roll",
    "behavior_roll",
    "variant_place",
    "gp_drop",
)
GOLDEN_SEEDS = {
    (0, 1): -9028363964123184232,
    (0, 2): 8986488869797293893,
    (42, 1): -2526012914936777435,
    (-1, 1): -2058510595286208365,
}
GOLDEN_DICE = [6, 4, 5, 6, 1]


def _seeded(case: Case, master_seed: int) -> Any:
    rng = case.object("rng")
    case.equal(rng.set_master_seed(master_seed), True, f"seeding with {master_seed}")
    return rng


@suite.check("rng.golden")
def the_derivation_gives_the_registered_seeds_every_time(case: Case) -> None:
    for (master_seed, index), seed in GOLDEN_SEEDS.items():
        rng = _seeded(case, master_seed)
        case.equal([rng.peek(index), rng.peek(index)], [seed, seed], f"seed {index} of {master_seed}")


@suite.check("rng.dice")
def a_take_gives_the_engines_generator(case: Case) -> None:
    rng = _seeded(case, 42)
    case.equal(rng.take("board_gen"), GOLDEN_SEEDS[42, 1], "the first seed")
    case.equal([rng.randi_range(1, 6) for _ in GOLDEN_DICE], GOLDEN_DICE, "the dice")


@suite.check("rng.equal_bounds")
def equal_bounds_draw_nothing_for_integers_but_do_for_floats(case: Case) -> None:
    rng = _seeded(case, 42)
    rng.take("board_gen")
    before = rng.state()
    case.equal([rng.randi_range(5, 5), rng.state()], [5, before], "the integer and the state after it")
    case.equal(rng.randf_range(2.5, 2.5), 2.5, "the float")
    case.that(rng.state() != before, "the float moved the generator on")


@suite.check("rng.one_stream")
def every_purpose_counts_on_the_one_counter_and_none_affects_a_seed(case: Case) -> None:
    rng = _seeded(case, 0)
    for index, purpose in enumerate(PURPOSES * 2, start=1):
        case.equal(rng.take(purpose), rng.peek(index), f"the seed of take {index}")
        rng.randi()
        case.equal(rng.snapshot(), {"master_seed": 0, "counter": index}, f"the state after take {index}")


@suite.check("rng.seeding")
def the_seed_is_fixed_by_the_first_take(case: Case) -> None:
    _seeded(case, 42).peek(5)
    rng = _seeded(case, 0)
    case.equal(rng.take("encounter"), GOLDEN_SEEDS[0, 1], "the first seed")
    case.equal([rng.set_master_seed(42), rng.set_master_seed(0)], [False, False], "seeding after a take")
    case.equal(rng.take("encounter"), GOLDEN_SEEDS[0, 2], "the second seed")


@suite.check("rng.restore")
def a_snapshot_goes_on_in_another_process(case: Case) -> None:
    rng = _seeded(case, 0)
    rng.take("board_gen")
    saved = rng.snapshot()
    case.restart()
    rng = case.object("rng")
    case.equal(rng.restore(saved), True, "the restore")
    for damaged in ({}, {"master_seed": 1}, saved | {"counter": -1}, saved | {"master_seed": 1.0}):
        case.equal(rng.restore(damaged), False, f"restoring {damaged}")
    case.equal(rng.take("gp_drop"), GOLDEN_SEEDS[0, 2], "the seed after the restore")
    case.equal(rng.restore({"master_seed": 7, "counter": 0}), True, "the return to counter 0")
    case.equal(_seeded(case, 42).take("gp_drop"), GOLDEN_SEEDS[42, 1], "the new adventure's first seed")


@suite.check("rng.last_take")
def the_counter_wraps_as_the_engines_integers_do(case: Case) -> None:
    rng = case.object("rng")
    rng.restore({"master_seed": 0, "counter": 2**63 - 1})
    case.equal(rng.take("board_gen"), rng.peek(-(2**63)), "the seed after the highest counter")
    case.equal(rng.snapshot()["counter"], -(2**63), "the counter")


@suite.check("rng.reload")
def reloading_the_tables_leaves_the_stream_alone(case: Case) -> None:
    rng, config, root = _seeded(case, 0), case.object("config"), Services(case.data_root).data_root
    rng.take("board_gen")
    config.write_copy(root)
    case.equal(config.load_copy(), [], "the errors of the tables' copy")
    for missing, outcome in (([], "ok"), (["hero.tres"], "invalid")):
        config.write_copy(root, missing)
        case.equal(config.reload(), outcome, "the reload")
        case.equal(rng.snapshot(), {"master_seed": 0, "counter": 1}, f"the state after an {outcome} reload")


@suite.check("rng.salt")
def the_salt_is_laid_over_the_master_seed(case: Case) -> None:
    rng = case.object("rng")
    rng.renew(SALT ^ 42, True)
    case.equal(_seeded(case, 0).peek(1), GOLDEN_SEEDS[42, 1], "a peek under another salt")
    case.equal(rng.take("board_gen"), GOLDEN_SEEDS[42, 1], "a take under another salt")


@suite.check("rng.log")
def takes_are_logged_until_the_seed_starts_anew(case: Case) -> None:
    first = f'{{"index":1,"purpose":"board_gen","seed":{GOLDEN_SEEDS[0, 1]}}}'
    second = f'{{"index":2,"purpose":"gp_drop","seed":{GOLDEN_SEEDS[0, 2]}}}'
    rng = case.object("rng")
    rng.renew(SALT, True)
    _seeded(case, 0).take("board_gen")
    rng.peek(2)
    case.equal(rng.log_lines(0), [first], "the log after a take and a peek")
    saved = rng.snapshot()
    rng.renew(SALT, True)
    rng.restore(saved)
    rng.take("gp_drop")
    case.equal(rng.log_lines(0), [first, second], "the log after a restore")
    case.equal(rng.warning_count(), 0, "the number of warnings")
    rng.renew(SALT, True)
    case.equal(_seeded(case, 0).log_lines(0), [], "the log after seeding again")


@suite.check("rng.log_failure")
def a_log_that_cannot_be_written_warns_once(case: Case) -> None:
    rng = case.object("rng")
    rng.block_log()
    for debug in (True, False):
        rng.renew(SALT, debug)
        seeds = [_seeded(case, 0).take("board_gen"), rng.take("board_gen")]
        case.equal(seeds, [GOLDEN_SEEDS[0, 1], GOLDEN_SEEDS[0, 2]], "the seeds without a log")
        case.equal(rng.warning_count(), int(debug), f"the number of warnings with debug {debug}")
