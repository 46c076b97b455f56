"""Sequences that take a container to an extreme, which random moves would hardly ever reach."""

from gdrules.smoke.chance import deal
from gdrules.smoke.status.player import BAD_SOURCES, MISSPELLINGS, SIDES, UNKNOWN_SIDES, Player, SetPiece
from gdrules.status.rows import StackPolicy, StatusEffectRow

# Each is just beyond a size that a hidden limit is likely to have.
CROWD = 34
BATTLES = 11
ROUNDS = 130


def deal_set_piece(player: Player) -> tuple[SetPiece, StatusEffectRow]:
    """In a few thousand calls every effect leads each short piece, and each other piece is played."""
    short: list[SetPiece] = [overfill, overfill_late, outlive, jostle]
    others: list[SetPiece] = [campaign, siege, crowd, parade, blindfold, heckle]
    cards = [(piece, row) for piece in short for row in player.rows]
    cards += [(piece, player.cast[0]) for piece in others]
    return deal(player.random, "set piece", cards)


def overfill(player: Player, row: StatusEffectRow) -> None:
    """Grants beyond the cap, and again once the full stack has aged."""
    for _ in range(row.max_stack + 1):
        player.grant(row)
    player.decay()
    player.grant(row)
    player.grant(row)


def overfill_late(player: Player, row: StatusEffectRow) -> None:
    """In a third battle, grants beyond the cap on an aged instance. Then ends the battle with it full."""
    for _ in range(2):
        player.grant(row)
        player.next_battle()
    player.grant(row)
    if row.duration_settlements > 1:
        player.decay()
    for _ in range(row.max_stack):
        player.grant(row)
    player.next_battle()
    player.grant(row)


def outlive(player: Player, row: StatusEffectRow) -> None:
    """Grants at the start of an instance's life, in its last round, and right after its end."""
    player.grant(row)
    for _ in range(row.duration_settlements - 1):
        player.decay()
    for _ in range(2):
        player.grant(row)
        player.decay()


def jostle(player: Player, row: StatusEffectRow) -> None:
    """Puts the effect among the others of its side, then merges and expires in mid-list."""
    neighbours = [other for other in player.rows if other.target_side is row.target_side]
    for other in player.random.sample(neighbours, k=min(len(neighbours), CROWD)):
        player.grant(other)
    for _ in range(2):
        player.decay()
        player.grant(row)


def campaign(player: Player, row: StatusEffectRow) -> None:
    """Many battles, each ending with the effect alive."""
    for _ in range(BATTLES):
        player.grant(row)
        player.next_battle()
    player.grant(row)


def siege(player: Player, row: StatusEffectRow) -> None:
    """One battle of many rounds, with grants all the way through."""
    player.cast.append(max(player.rows, key=lambda other: other.duration_settlements))
    for round_index in range(ROUNDS):
        if round_index % 2 == 0:
            player.grant(row if round_index % 8 else player.cast[-1])
        player.decay()


def crowd(player: Player, row: StatusEffectRow) -> None:
    """Many instances at once, which then expire together."""
    independent = [other for other in player.rows if other.stack_policy is StackPolicy.INDEPENDENT]
    member = player.random.choice(independent or [row])
    for _ in range(CROWD):
        player.grant(member)
    outlive(player, member)


def parade(player: Player, row: StatusEffectRow) -> None:
    """Every effect in the table's order and then in the opposite one, which no sort can satisfy."""
    for order in (player.rows, player.rows[::-1]):
        player.next_battle()
        for other in order:
            player.grant(other)
    player.grant(row)


def blindfold(player: Player, row: StatusEffectRow) -> None:
    """Grants right after an expiry, and after the end of a battle, with no query in between."""
    brief = min(player.rows, key=lambda other: other.duration_settlements)
    for interlude in ([player.decay] * brief.duration_settlements, [player.next_battle]):
        player.watchful = False
        player.grant(row)
        player.grant(brief)
        for move in interlude:
            move()
        player.watchful = True
        player.grant(brief)


def heckle(player: Player, row: StatusEffectRow) -> None:
    """Every bad argument, where neither a closed battle nor a full stack would refuse it anyway."""
    player.next_battle()
    for source in BAD_SOURCES:
        player.status.apply_effect(row.effect_id, source)
    for misspell in MISSPELLINGS:
        player.status.apply_effect(misspell(row), player.any_source())
    player.look(*SIDES)
    for other in player.rows:
        player.grant(other)
    for side in UNKNOWN_SIDES:
        player.status.query_active(side)
    player.status.apply_effect("no_such_effect", player.any_source())
    player.look(*SIDES)
