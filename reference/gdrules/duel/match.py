"""Carries out each move, once the referee has allowed it."""

from collections.abc import Sequence

from gdrules.duel.cards import Card
from gdrules.duel.fighter import Fighter
from gdrules.duel.rows import DuelRulesRow, DuelSkillRow, Tier
from gdrules.results import Plain


class Match:
    """Characters only describe effects. They are applied here, and all damage takes one path."""

    def __init__(self, rules: DuelRulesRow, fighters: Sequence[Fighter]) -> None:
        self.fighters = fighters
        self.winner: Fighter | None = None
        self._rules = rules
        self._round = 0
        self._events: list[Plain] = []
        self._begin_round()

    def play_card(self, fighter: Fighter, slot: int, card: Card) -> None:
        fighter.hand.remove(slot)
        if card.type == "energy":
            fighter.gain_energy(card.points)
        else:
            fighter.attack = card

    def use_skill(self, fighter: Fighter, slot: int, skill: DuelSkillRow) -> None:
        fighter.hand.remove(slot)
        fighter.energy -= skill.energy_cost
        self._announce("skill_used", fighter, skill, tier=skill.tier.name.lower())
        self._apply_skill(fighter, skill)

    def liberate(self, fighter: Fighter) -> None:
        fighter.energy -= fighter.character.liberation_threshold
        self._apply_liberation(fighter)

    def end_round(self) -> None:
        """A death ends the round where it stands, unless the dead still strike."""
        self._enter_phase("combat")
        for fighter in self.fighters:
            if self.winner is None or self._rules.dead_still_strike:
                self._resolve_attack(fighter)
        if self.winner:
            return
        self._enter_phase("cleanup")
        for fighter in self.fighters:
            if fighter.near_death:
                self._deal_damage(fighter, self._rules.near_death_drain)
            if self.winner:
                return
            fighter.hand.discard_above(self._rules.safe_slots)
        self._begin_round()

    def take_events(self) -> list[Plain]:
        """Returns what has happened since the last call. Both seats may be shown all of it."""
        # The winner is named only now, because a strike of the dead can still change it.
        if self.winner:
            self._add_event("game_over", winner=self.winner.seat)
        events, self._events = self._events, []
        return events

    def view(self, fighter: Fighter) -> Plain:
        return {
            "round": self._round,
            "winner": self.winner.seat if self.winner else None,
            "me": fighter.own_view(),
            "opponent": self._opponent(fighter).public_view(),
        }

    def _resolve_attack(self, fighter: Fighter) -> None:
        card, fighter.attack = fighter.attack, None
        if card or self._rules.bonus_without_card:
            self._deal_damage(self._opponent(fighter), fighter.modify_outgoing(card.points if card else 0))

    def _begin_round(self) -> None:
        self._round += 1
        self._enter_phase("draw")
        for fighter in self.fighters:
            fighter.hand.refill(self._rules.safe_slots if fighter.near_death else self._rules.hand_slots)
        self._enter_phase("action")

    def _enter_phase(self, phase: str) -> None:
        if self._rules.phase_events:
            self._add_event("phase", round=self._round, phase=phase)

    def _announce(self, kind: str, fighter: Fighter, skill: DuelSkillRow, **details: object) -> None:
        """Using a skill of any tier shows who the fighter is."""
        fighter.revealed = True
        if skill.description:
            details["description"] = skill.description
        self._add_event(kind, seat=fighter.seat, character=fighter.character.character_id, **details)

    def _apply_liberation(self, fighter: Fighter) -> None:
        fighter.liberation_used = True
        skill = fighter.skills[Tier.LIBERATION]
        self._announce("liberation", fighter, skill)
        self._apply_skill(fighter, skill)

    def _apply_skill(self, fighter: Fighter, skill: DuelSkillRow) -> None:
        """Damage comes last, because it may end the match."""
        fighter.heal(skill.heal)
        fighter.gain_energy(skill.energy)
        fighter.hand.draw(skill.cards)
        self._deal_damage(self._opponent(fighter), skill.damage)

    def _deal_damage(self, target: Fighter, raw: int) -> None:
        if raw == 0:
            return
        final = target.modify_incoming(raw)
        target.hp = max(target.hp - final, 0)
        self._add_event("damage", seat=target.seat, raw=raw, final=final, hp_after=target.hp)
        if target.hp == 0:
            self._fall(target)

    def _fall(self, fighter: Fighter) -> None:
        if not fighter.near_death:
            fighter.near_death = True
            fighter.hp = self._rules.revival_hp
            self._add_event("near_death", seat=fighter.seat, hp_after=fighter.hp)
        elif fighter.can_intercept():
            fighter.hp = self._rules.revival_hp
            self._apply_liberation(fighter)
        else:
            self.winner = self._opponent(fighter)

    def _opponent(self, fighter: Fighter) -> Fighter:
        return self.fighters[1 - fighter.seat]

    def _add_event(self, kind: str, **details: object) -> None:
        self._events.append({"type": kind, **details})
