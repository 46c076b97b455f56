"""Generates short sequences of calls on a ConfigDB, for any catalog.

Each `--other-root` is one more root to swap to."""

from collections.abc import Callable
from typing import Any

from gdrules.config import ConfigDB, Table
from gdrules.config.plain import to_plain
from gdrules.smoke.choices import choose_moves, choose_unused
from gdrules.smoke.config.misspelling import with_slip
from gdrules.smoke.config.mutation import mutate_rows, mutated_value
from gdrules.smoke.services import Services
from gdsmoke.script import Case


class ConfigFuzzer:
    """Makes calls that cannot be fatal, as long as every valid root has the same entities."""

    def __init__(self, case: Case, may_debug: bool = True) -> None:
        self.random = case.random
        self.config = case.object("config")
        self.roots = [case.data_root, *case.options("other-root")]
        self.known: ConfigDB = Services(case.data_root).config
        self.tables = self.known.catalog().wanted
        self.may_debug = self.debug = may_debug

    def validate(self) -> None:
        # Tables with rules of their own have the most ways to be wrong.
        weights = [1 + 3 * len(table.rules) for table in self.tables]
        table = self.random.choices(self.tables, weights)[0]
        rows = mutate_rows(self.random, table.columns, to_plain(self.known.rows(table)))
        errors = self.config.validate_rows(table.name, rows)
        if not any(error["category"] == "type_mismatch" for error in errors) and self.random.random() < 0.2:
            self.config.validate_alone(table.name, rows)

    def override(self) -> None:
        table = self.random.choice(self.tables)
        rows = self.known.rows(table)
        column = self.random.choice(table.columns)
        key, number = self.random.choice([*table.row_numbers(rows).items()] or [("no_such_key", 0)])
        current = to_plain(getattr(rows[number], column.name)) if rows else None
        value = mutated_value(self.random, column, current)
        given_key = self.random.choices([to_plain(key), None, "no_such_key"], [6, 2, 1])[0]
        self.config.set_override(table.name, column.name, value, given_key)
        self.config.rows(table.name)
        self.config.generation()

    def write_to_rows(self) -> None:
        table = self.random.choice(self.tables)
        self.config.write_to_rows(table.name)
        self.config.property(table.file.removesuffix(".tres"))

    def resolve(self) -> None:
        if found := self._some_row(lambda table: table.is_progress):
            table, row = found
            for _ in range(3):
                level, depth = self.random.randint(1, 4), self.random.choice([0, 0, 1, 3, 4, 5, 6])
                self.config.resolve(table.name, level, depth, table.entity_of(row))
            self.config.diagnostics()

    def find(self) -> None:
        if found := self._some_row(lambda table: bool(table.unique_columns)):
            table, row = found
            self.config.find(table.name, self.random.choice([to_plain(table.key_of(row)), "no_such_key"]))

    def read(self) -> None:
        self.config.rows(self.random.choice(self.tables).name)

    def swap(self) -> None:
        self.config.load_tables(self._some_root(), True)

    def edit_and_reload(self) -> None:
        self.config.write_copy(self.roots[0])
        self.config.load_copy()
        self.config.watch()
        self.config.write_copy(self.random.choice(self.roots))
        self.random.choice([self.reload, self.config.poll])()
        self.read()

    def reload(self) -> None:
        self.config.set_reload_gate(self.random.random() < 0.5)
        self.config.reload()
        self.config.notifications()

    def reboot(self) -> None:
        self.debug = self.may_debug and self.random.random() < 0.5
        self.config.renew(self.debug)
        self.config.boot(self.roots[0], self.random.choice(["", self.roots[0]]))
        self.diagnose()

    def reset(self) -> None:
        self.random.choice([self.config.reset_diagnostics, self.config.clear_overrides])()

    def diagnose(self) -> None:
        self.config.diagnose("refused", self.random.choice(["this", "that"]))

    def _some_root(self) -> str:
        """A release build dies of a bad root, and the first one is known to be good."""
        return self.random.choice(self.roots) if self.debug else self.roots[0]

    def _some_row(self, suits: Callable[[Table[Any]], bool]) -> tuple[Table[Any], Any] | None:
        pairs = [(table, row) for table in self.tables if suits(table) for row in self.known.rows(table)]
        return self.random.choice(pairs) if pairs else None


# Reading files again is slow, and so it is rare.
WEIGHTS = {
    ConfigFuzzer.validate: 30,
    ConfigFuzzer.override: 8,
    ConfigFuzzer.resolve: 15,
    ConfigFuzzer.find: 8,
    ConfigFuzzer.read: 8,
    ConfigFuzzer.write_to_rows: 2,
    ConfigFuzzer.swap: 10,
    ConfigFuzzer.edit_and_reload: 1,
    ConfigFuzzer.reload: 1,
    ConfigFuzzer.reboot: 3,
    ConfigFuzzer.reset: 8,
    ConfigFuzzer.diagnose: 2,
}


def play(case: Case) -> None:
    _play(ConfigFuzzer(case))


def play_without_debug(case: Case) -> None:
    """Turns debug off on both sides, so that the calls can also be replayed on a release build."""
    fuzzer = ConfigFuzzer(case, may_debug=False)
    fuzzer.reboot()
    _play(fuzzer)


def play_with_text(case: Case) -> None:
    """Has both sides judge tables whose text has one mistyped or misspelt field."""
    known = Services(case.data_root).config
    for _ in range(10):
        table = choose_unused(case.random, "table", known.catalog().wanted)
        text = (known.data_root() / table.file).read_text("utf-8")
        case.object("config").validate_text(table.name, with_slip(case.random, text))


def _play(fuzzer: ConfigFuzzer) -> None:
    for step in choose_moves(fuzzer.random, WEIGHTS, fuzzer.random.randint(3, 12)):
        step(fuzzer)
    fuzzer.config.diagnostics()
    fuzzer.config.warnings()
