"""A user's program, written against the whole of gdsmoke.script."""

import os
import sys
from pathlib import Path

from gdsmoke.script import Arguments, Case, Generator, Suite, arguments, main


class Wallet:
    def __init__(self) -> None:
        self._coins = 0

    def earn(self, amount: int) -> int:
        self._coins += amount
        return self._coins

    def spend(self, price: int) -> bool:
        if price > self._coins:
            return False
        self._coins -= price
        return True

    def echo(self, value: object) -> object:
        return value

    def place(self, cell: tuple[int, int]) -> tuple[int, int]:
        return cell

    def go_bankrupt(self) -> None:
        sys.exit("FATAL bankrupt: the wallet is empty")


class Adapter:
    def create(self, object_name: str, data_root: str) -> object | None:
        return Wallet() if object_name in ("wallet", "spare") else None


checks = Suite()
roots = Suite()


@checks.check("values")
def values_cross_exactly(case: Case) -> None:
    wallet = case.object("wallet")
    for value in (2**63 - 1, 0.1, 1.0, True, None, "勇者", {"$ref": "a"}, {"$dict": [[0, 6]]}):
        case.equal(wallet.echo(value), value)
    case.equal(wallet.place((3, 4)), [3, 4], what="the cell")


@checks.check("restart")
def a_restart_empties_the_wallet(case: Case) -> None:
    case.object("wallet").earn(5)
    case.restart()
    case.value("coins", case.object("wallet").earn(1))


@checks.check("spare")
def only_the_reference_has_a_spare(case: Case) -> None:
    case.that(not case.object("spare").spend(1), "an empty wallet pays nothing")


@checks.check("later")
def not_yet(case: Case) -> None:
    case.skip("there is no bank yet")


@roots.check("roots")
def roots_are_assembled(case: Case) -> None:
    def files(folder: str) -> dict[str, int]:
        return {file.name: int(file.read_text()) for file in Path(folder).iterdir()}

    case.value("own", files(case.data_root))
    case.value("next", [files(folder) for folder in case.options("next")])
    case.equal(os.environ["SAME_ROOT"], arguments().data_root)
    case.equal(case.option("absent", "default"), "default")


def boot(given: Arguments) -> None:
    if given.option("boot") == "die":
        Wallet().go_bankrupt()


def earn(case: Case) -> None:
    case.object("wallet").earn(case.random.randint(1, 20))


def spend(case: Case) -> None:
    case.object("wallet").spend(case.random.randint(0, 1))


suites = {"checks": checks, "roots": roots, "earn": Generator(earn, copies=True), "spend": Generator(spend)}
main(suites, Adapter, boot=boot, default="checks")
