"""Holds the steps that the inn's checks are written in. Each makes its calls and asserts their results."""

from functools import partial

from gdrules.results import Plain
from gdrules.smoke.steps import check_refusal
from gdsmoke.script import Case

HOUR = 60
DAY = 24 * HOUR
OPENING = 6 * HOUR
CLOSING = 22 * HOUR


class InnSteps:
    """Drives a new inn. It keeps its own clock, by which it knows when each change must be stamped."""

    def __init__(self, case: Case) -> None:
        self.inn = case.object("inn")
        self._case = case
        self._clock = OPENING

    def call(self, method: str, *args: object) -> list[Plain]:
        """Gives a command that must be accepted, whatever it changes."""
        result = getattr(self.inn, method)(*args)
        self._case.equal([result["ok"], result["error"]], [True, None], f"the outcome of {method}{args}")
        if method == "tick" and isinstance(args[0], int):
            self._clock = (self._clock + args[0]) % DAY
        changes: list[Plain] = result["changes"]
        return changes

    def expect(self, method: str, *args: object, changes: list[Plain]) -> None:
        """Expects exactly these changes, in order.

        One that names no time must come at the end of the command.
        """
        actual = self.call(method, *args)
        expected = [{"clock": self._clock} | change for change in changes]
        self._case.equal(actual, expected, f"the changes of {method}{args}")

    def refuses(self, error: str, method: str, *args: object) -> None:
        call = partial(getattr(self.inn, method), *args)
        check_refusal(self._case, f"{method}{args}", call, self.inn.snapshot, error, changes=[])

    def staff(self, *staff_ids: str) -> "InnSteps":
        for staff_id in staff_ids:
            self.call("set_on_duty", staff_id, True)
        return self

    def wait_until(self, clock: int) -> None:
        self.call("tick", (clock - self._clock) % DAY)

    def shows(self, when: str, **parts: object) -> None:
        snapshot = self.inn.snapshot()
        self._case.equal({part: snapshot[part] for part in parts}, parts, f"the snapshot {when}")

    def reads(self, when: str, **attributes: int) -> None:
        actual = {attribute_id: self.inn.attribute(attribute_id) for attribute_id in attributes}
        self._case.equal(actual, attributes, f"the attributes {when}")

    def reads_exactly(self, when: str, target: str = "inn", **thousandths: int) -> None:
        actual = {attribute_id: self.inn.thousandths(attribute_id, target) for attribute_id in thousandths}
        self._case.equal(actual, thousandths, f"the thousandths of {target} {when}")

    def override(self, table: str, key: str | None, **fields: object) -> None:
        for field, value in fields.items():
            outcome = self._case.object("config").set_override(table, field, value, key)
            self._case.equal(outcome, "ok", f"the override of {field}")

    def restore(self, snapshot: Plain, changes: list[Plain]) -> None:
        self._clock = snapshot["clock"]
        self.expect("restore", snapshot, changes=changes)


def reopened_with(case: Case, option: str) -> InnSteps:
    """Returns an inn made after the tables of that option's root have been loaded."""
    root = case.option(option, "")
    if not root:
        case.skip(f"needs --{option}=DIR")
    case.restart()
    case.equal(case.object("config").load_tables(root, True), [], f"the errors of --{option}")
    return InnSteps(case)


def held(buff_id: str, target: str = "inn", minutes: int = 0, suspended: bool = False) -> Plain:
    return {"buff_id": buff_id, "target": target, "remaining_minutes": minutes, "suspended": suspended}


def mounted(buff_id: str, target: str = "inn") -> Plain:
    return {"type": "mounted", "buff_id": buff_id, "target": target}


def unmounted(buff_id: str, target: str = "inn") -> Plain:
    return mounted(buff_id, target) | {"type": "unmounted"}


def suspended(buff_id: str, target: str) -> Plain:
    return mounted(buff_id, target) | {"type": "suspended"}


def resumed(buff_id: str, target: str) -> Plain:
    return mounted(buff_id, target) | {"type": "resumed"}


def state(before: str, after: str) -> Plain:
    return {"type": "state", "from": before, "to": after}


def at(clock: int, *changes: Plain) -> list[Plain]:
    return [change | {"clock": clock} for change in changes]
