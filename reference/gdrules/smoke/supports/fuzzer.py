"""Makes the moves of a generated run, outside combat and in it."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from gdrules.results import Plain
from gdrules.smoke.choices import any_int64, choose_moves, choose_unused
from gdrules.smoke.corruption import corrupt
from gdrules.smoke.services import Services
from gdrules.smoke.supports.line_ups import Roster, line_up
from gdrules.supports.checksum import with_checksum
from gdrules.supports.content import Content
from gdrules.supports.revisions import ARCHIVE
from gdrules.supports.rows import Target
from gdsmoke.script import Case

ACTORS = ("hero", "mage", "$run", "勇者")
BARE_COMMANDS = ("END_ACTIVATION", "STEP_AI", "ABANDON")

Move = Callable[[], object]


@cache
def content_of(root: str) -> Content:
    return Content.of(Services(root).config.history()[-1])


@cache
def old_contents(root: str) -> list[Content]:
    services = Services(root)
    folders = sorted(Path(services.data_root, ARCHIVE).glob("*"))
    return [Content.of(services.config.archived(f"{ARCHIVE}/{folder.name}")) for folder in folders]


class SupportFuzzer:
    """Plays one case. What it knows of the run only steers it, so that may be out of date."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.supports = case.object("supports")
        self.random = case.random
        self.content = content_of(case.data_root)
        self.actor_id = self.random.choice(ACTORS)
        self.version = 0
        self.sent: list[Plain] = []
        self.saves: list[Plain] = []
        self.roster: dict[str, Plain] = {}
        self.active_id = ""

    def play(self) -> None:
        if self.random.random() < 0.1:
            choose_unused(
                self.random, "too early", (self.supports.snapshot, self.send_bad_command, self.begin_badly)
            )()
        self.begin()
        for _ in range(self.random.choice((1, 1, 2))):
            for move in choose_moves(self.random, self.moves_outside_combat(), self.random.randint(0, 7)):
                move()
            self.fight()
        self.supports.snapshot()

    def begin(self) -> None:
        """Now and then the run is one from before an update."""
        if (old := old_contents(self.case.data_root)) and self.random.random() < 0.2:
            self.content = self.random.choice(old)
            opening = {"modeId": self.random.choice(list(self.content.modes)), "actorId": self.actor_id}
            self.supports.replay(opening | {"revision": self.content.revision, "entries": []})
        else:
            self.supports.new_run(choose_unused(self.random, "mode", list(self.content.modes)), self.actor_id)

    def trim(self) -> None:
        """Trims at the present, or at a snapshot that may be from a course that a restore has undone."""
        self.saves.append(self.supports.snapshot())
        self.supports.trim_journal(*([self.random.choice(self.saves)] if self.random.random() < 0.7 else []))
        self.save_and_load()

    def moves_outside_combat(self) -> dict[Move, int]:
        return {
            self.equip: 8,
            self.grant: 4,
            self.switch_actor: 2,
            self.prepare: 3,
            self.change_revision: 4,
            self.start_badly: 2,
            self.repeat: 1,
            self.send_bad_command: 2,
            self.save_and_load: 1,
            self.trim: 1,
        }

    def combat_moves(self) -> dict[Move, int]:
        return {
            self.take_turn: 30,
            self.delay: 3,
            self.act_at_random: 2,
            self.send_bad_command: 2,
            self.repeat: 1,
            self.interrupt: 1,
            self.save_and_load: 1,
            self.trim: 1,
        }

    def send(self, kind: str, **arguments: object) -> bool:
        command = {
            "commandId": f"c{self.version}",
            "expectedVersion": self.version,
            "type": kind,
            **arguments,
        }
        self.sent.append(command)
        return self.dispatch(command)

    def dispatch(self, command: object) -> bool:
        receipt = self.supports.dispatch(command)
        if receipt["version"] > self.version:
            self.version = receipt["version"]
            for event in receipt["events"]:
                self.note(event)
        return bool(receipt["ok"])

    def note(self, event: Plain) -> None:
        match event["type"]:
            case "activation_started":
                self.active_id = event["id"]
            case "activation_completed" | "encounter_ended":
                self.active_id = ""
            case "actor_switched":
                self.actor_id = event["actorId"]
            case "encounter_started":
                support = {"side": "heroes", "controller": {"kind": "AI"}}
                self.roster = dict.fromkeys(event["participantIds"], support)

    def pick(self, *ids: object) -> object:
        return "nothing" if self.random.random() < 0.07 else self.random.choice(ids)

    def equip(self) -> None:
        support = self.random.choice(list(self.content.supports.values()))
        support_id = self.pick(*[support.support_id] * 8, None)
        routine_id = self.pick(*support.routine_ids * 4, *self.content.routines, None)
        if self.random.random() < 0.1:
            support_id = routine_id = None
        self.send(
            "EQUIP_SUPPORT", actorId=self.pick(self.actor_id), supportId=support_id, routineId=routine_id
        )

    def grant(self) -> None:
        self.send("GRANT", supportId=self.pick(*self.content.supports))

    def switch_actor(self) -> None:
        self.send("SWITCH_ACTOR", actorId=self.random.choice(ACTORS))

    def prepare(self) -> None:
        self.send("SET_PREPARATION", open=self.random.random() < 0.7)

    def change_revision(self) -> None:
        roots = [self.case.data_root, *self.case.options("next-root")]
        loaded = self.random.choices(roots, k=self.random.choice((1, 1, 2)))
        for root in loaded if self.random.random() < 0.9 else ():
            self.case.object("config").load_tables(root)
        if self.send("CHANGE_REVISION", revision=content_of(loaded[0]).revision):
            self.content = content_of(loaded[0])

    def start(self, roster: Roster) -> bool:
        started = self.send("START_ENCOUNTER", participants=roster)
        if started:
            self.roster |= {participant["id"]: participant for participant in roster}
        return started

    def start_badly(self) -> None:
        if self.start(line_up(self.random, self.actor_id, self.content, flawed=True)):
            self.send("ABANDON")

    def fight(self) -> None:
        self.start(line_up(self.random, self.actor_id, self.content))
        self.fight_on(self.random.randint(6, 28))

    def fight_on(self, moves: int) -> None:
        for move in choose_moves(self.random, self.combat_moves(), moves):
            was_over = not self.active_id
            if move() is False or was_over:
                break
        if self.random.random() < 0.8:
            self.send("ABANDON")

    def take_turn(self) -> bool:
        """Takes the active participant's turn, and returns False if the encounter is stuck."""
        active = self.roster.get(self.active_id)
        if active is None or active["controller"]["kind"] == "AI":
            return self.send("STEP_AI")
        entity = self.content.entities.get(active["entityDefinitionId"])
        if entity and entity.ability_ids and self.random.random() < 0.5:
            action = self.content.actions[self.random.choice(entity.ability_ids)]
            is_hostile = action.target is Target.HOSTILE
            fitting = [
                name for name, other in self.roster.items() if (other["side"] != active["side"]) == is_hostile
            ]
            targets = [self.active_id] if action.target is Target.SELF else fitting
            self.send("ACT", actionId=action.action_id, targetId=self.random.choice([*targets * 3, None]))
            return True
        return self.send("END_ACTIVATION")

    def act_at_random(self) -> None:
        self.send("ACT", actionId=self.pick(*self.content.actions), targetId=self.pick(None, *self.roster))

    def delay(self) -> None:
        turns = choose_unused(
            self.random, "delay", (1, 1, 1, 1, 2, 2, 3, 0, 10000, 10001, any_int64(self.random))
        )
        names = list(self.roster) if self.random.random() < 0.15 else [self.pick(self.actor_id, *self.roster)]
        for name in names:
            self.send("DELAY", id=name, turns=turns)

    def interrupt(self) -> None:
        choose_unused(self.random, "interruption", [*self.moves_outside_combat(), self.begin_badly])()

    def begin_badly(self) -> None:
        self.supports.new_run(*choose_unused(self.random, "bad run", (("nothing", "hero"), ("campaign", ""))))

    def repeat(self) -> None:
        if self.sent:
            changes: tuple[Plain, ...] = ({}, {}, {"expectedVersion": self.version}, {"commandId": "late"})
            self.dispatch(self.random.choice(self.sent) | choose_unused(self.random, "repeat", changes))

    def send_bad_command(self) -> None:
        if self.sent and self.random.random() < 0.7:
            fresh = {"commandId": f"c{self.version}", "expectedVersion": self.version}
            self.dispatch(corrupt(self.random, self.random.choice(self.sent) | fresh))
        else:
            self.send(self.random.choice(BARE_COMMANDS))

    def save_and_load(self) -> None:
        """A damaged snapshot or journal is followed by the intact one, in case the damage was harmless."""
        saved = self.supports.snapshot()
        state = {key: value for key, value in saved.items() if key not in ("format", "checksum")}
        way = choose_unused(
            self.random, "way", ("restore", "replay", "damage", "newer", "journal", "edit", "edit")
        )
        if way == "damage":
            self.supports.restore(corrupt(self.random, saved))
        elif way == "newer":
            self.supports.restore(saved | {"format": self.random.choice((3, 3.0, 1, 2, 0, "3"))})
        elif way == "journal":
            self.supports.replay(corrupt(self.random, saved["journal"]))
        elif way == "edit":
            part = self.random.choice([key for key in ("encounters", "loadout", "revision") if key in state])
            self.supports.restore(with_checksum(state | {part: corrupt(self.random, state[part])}))
        self.take_turn()
        self.saves.append(saved)
        if way in ("replay", "journal"):
            self.supports.replay(saved["journal"])
        else:
            self.supports.restore(saved)
        self.version = saved["version"]
        self.active_id = next(
            (each["activation"].get("activeId", "") for each in saved["encounters"][-1:]), ""
        )
