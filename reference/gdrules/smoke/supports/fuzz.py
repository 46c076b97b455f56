"""Generates runs from whatever the loaded tables hold, steering by the receipts.

Each case is a few moves outside combat and in it, around one way of saving and loading. The roots that
the row gives as `--next-root` are loaded now and then, to bring other revisions.
"""

from gdrules.smoke.choices import choose_unused
from gdrules.smoke.supports import rare_cases
from gdrules.smoke.supports.fuzzer import SupportFuzzer
from gdsmoke.script import Case


def play(case: Case) -> None:
    fuzzer, draw = SupportFuzzer(case), case.random.random()
    if draw < 0.2:
        rare_cases.migrate(fuzzer)
    elif draw < 0.7:
        fuzzer.begin()
        choose_unused(case.random, "opening", rare_cases.OPENINGS)(fuzzer)
        fuzzer.fight_on(case.random.randint(0, 4))
    else:
        fuzzer.play()
