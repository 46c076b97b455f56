"""How `[defaults]` reach a row, and an included file's defaults."""

from gdsmoke.manifest.schema import RowKeys, several

# A default that is meant for ordinary scripts does not reach a row with one of these keys.
_NOT_INHERITED = {
    "mount": ("base",),
    "junit": ("success", "replay"),
    "fatal": ("success", "checks", "replay", "junit", "agree"),
    "frames": ("success", "checks", "replay", "junit", "agree"),
    "calls": ("success", "checks", "script", "junit", "agree"),
    "fuzz": ("success", "checks", "script", "junit", "agree"),
    "agree": ("replay",),
    "replay": ("agree",),
}


def laid_over(own: RowKeys, defaults: RowKeys) -> RowKeys:
    """A key of its own replaces the default, except `env` and `also_allow_errors`, which add to it."""
    barred = {key for kind, keys in _NOT_INHERITED.items() if getattr(own, kind) for key in keys}
    inherited = defaults.model_fields_set - own.model_fields_set - barred
    values = {key: getattr(defaults, key) for key in inherited}
    also_allowed = [*several(defaults.also_allow_errors), *several(own.also_allow_errors)]
    return own.model_copy(update=values | {"env": defaults.env | own.env, "also_allow_errors": also_allowed})
