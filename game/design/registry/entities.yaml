# What the design has fixed about each entity. The tables hold the live values.
#
# The `static` suite holds this file against both schemas and the shipped table. Never generate it from
# them: it is there to notice when they drift.

status_effect:
  table: StatusEffectTable
  fields:
    effect_id: {type: String}
    display_name: {type: String}
    target_side: {type: enum, enum: [hero, enemy]}
    magnitude:
      type: int
      range:
        percent: [-100, 100]
        flat: [1, null]
      never: 0
    unit: {type: enum, enum: [percent, flat]}
    duration_settlements: {type: int, range: [1, 99]}
    stack_policy: {type: enum, enum: [stack, refresh, independent]}
    max_stack: {type: int, range: [1, 16]}
  # Magnitudes, durations and caps are for tuning, so they are not registered.
  mvp_content:
    attack_up: {display_name: 增伤, target_side: hero, unit: percent, stack_policy: stack}
    defense_up: {display_name: 减伤, target_side: hero, unit: percent, stack_policy: stack}
    ambush: {display_name: 伏击, target_side: enemy, unit: flat, stack_policy: stack}
    weaken: {display_name: 削弱, target_side: enemy, unit: percent, stack_policy: stack}
  rule4_exemption: >-
    An effect is the same all through an adventure, so the table has no level or depth columns.
  dangling_ref_policy: >-
    The effect ids in RewardTable and SettlementTable are checked at load, and an unknown one is fatal.
    An unknown id in a grant is only refused.
