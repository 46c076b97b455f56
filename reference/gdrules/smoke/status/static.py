"""Checks the design registry and scans both sources, without running either.

`--game=DIR` and `--reference=DIR` name other sources than the installed ones, and
`--status-files`, `--gameplay-files`, `--config-files` and `--table-files` say where in the game things are.
"""

from pathlib import Path
from typing import Any

from gdrules.results import Plain
from gdrules.smoke.services import game_folder
from gdrules.smoke.status.table import TABLE
from gdrules.status.rows import StackPolicy, TargetSide, Unit
from gdrules.status.tables import MAX_PERCENT
from gdsmoke.script import Case, Suite

REGISTRY = "design/registry/entities.yaml"
STRUCTURE = {"target_side": TargetSide, "unit": Unit, "stack_policy": StackPolicy}
TUNABLE = ("magnitude", "duration_settlements", "max_stack")
NOTES = ("rule4_exemption", "dangling_ref_policy")

suite = Suite()


@suite.check("AC-18")
def the_registry_agrees_with_the_schema_and_the_table(case: Case) -> None:
    config, entry = case.object("config"), _registry_entry(case)
    reference = {name: _as_registered(column) for name, column in config.schema(TABLE)["columns"].items()}
    case.equal(entry.get("fields"), _with_magnitude_rule(reference, MAX_PERCENT), f"`fields` in {REGISTRY}")
    twin = _twin_fields(case)
    case.equal(twin, entry["fields"], f"the GDScript schema, against `fields` in {REGISTRY}")
    content = {
        row["effect_id"]: {"display_name": row["display_name"]}
        | {field: kind(row[field]).name.lower() for field, kind in STRUCTURE.items()}
        for row in config.rows(TABLE)
    }
    case.equal(_without_tunables(entry.get("mvp_content")), content, f"`mvp_content` in {REGISTRY}")
    for note in NOTES:
        case.that(entry.get(note), f"{REGISTRY} has the note {note}")


@suite.check("AC-19")
def the_sources_keep_to_their_channels(case: Case) -> None:
    from gdrules.smoke.scan import GAME_SCOPES, Scopes, scan_game, scan_reference  # No other suite needs it.

    reference = Path(case.option("reference") or Path(__file__).parents[2])
    named = {field: case.options(f"{field}-files") for field in Scopes._fields}
    scopes = GAME_SCOPES._replace(**{field: patterns for field, patterns in named.items() if patterns})
    findings = scan_game(_game(case), scopes) + scan_reference(reference)
    for finding in findings:
        print("WARN" if finding.is_warning else "VIOLATION", finding)
    violations = [str(finding) for finding in findings if not finding.is_warning]
    case.that(not violations, f"the sources are clean: {'; '.join(violations)}")


def _game(case: Case) -> Path:
    return Path(case.option("game") or game_folder())


def _registry_entry(case: Case) -> Plain:
    import yaml  # This import is too slow for every boot.

    path = _game(case) / REGISTRY
    registry = None
    try:
        registry = yaml.safe_load(path.read_bytes())
    except (OSError, yaml.YAMLError) as error:
        case.that(False, f"{path} can be read: {' '.join(str(error).split())}")
    entry: Any = registry.get("status_effect") if isinstance(registry, dict) else None
    case.that(isinstance(entry, dict), f"{path} has the entry status_effect")
    return dict(entry)


def _twin_fields(case: Case) -> Plain:
    from gdrules.smoke.status.twin_schema import SchemaError, TwinSchema  # No other suite needs it.

    try:
        schema = TwinSchema(_game(case), TABLE)
        return _with_magnitude_rule(schema.fields(), schema.constant("MAX_PERCENT"))
    except SchemaError as error:
        case.that(False, f"the GDScript schema can be read: {error}")
        raise


def _with_magnitude_rule(fields: Plain, max_percent: int) -> Plain:
    """This bound depends on the unit, so it is a rule of the table and not part of the column."""
    rule = {"range": {"percent": [-max_percent, max_percent], "flat": [1, None]}, "never": 0}
    return {name: rule | field if name == "magnitude" else field for name, field in fields.items()}


def _as_registered(column: Plain) -> Plain:
    if column["enum"]:
        return {"type": "enum", "enum": sorted(column["enum"], key=column["enum"].get)}
    if column["range"] == [None, None]:
        return {"type": column["type"]}
    return {"type": column["type"], "range": [end if end is None else int(end) for end in column["range"]]}


def _without_tunables(content: object) -> object:
    if not isinstance(content, dict):
        return content
    return {key: _without_tunables(value) for key, value in content.items() if key not in TUNABLE}
