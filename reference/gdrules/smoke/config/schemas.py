"""Asks for every schema and every value of a catalog, so that a replay holds them against the engine's."""

from gdsmoke.script import Case, Suite

suite = Suite()


@suite.check("schemas")
def keys_and_references_name_real_things(case: Case) -> None:
    config = case.object("config")
    schemas = {table: config.schema(table) for table in config.tables()}
    case.equal(len({schema["file"] for schema in schemas.values()}), len(schemas), "the number of files")
    for table, schema in schemas.items():
        case.that(set(schema["key"]) <= set(schema["columns"]), f"the key of {table} is among its columns")
        columns = list(schema["columns"].items())
        for name, column in columns:
            columns += column["columns"].items()
            if target := column["references"]:
                is_keyed = target in schemas and schemas[target]["key"]
                case.that(is_keyed, f"{table}.{name} refers to a table with a key")


@suite.check("values")
def loaded_rows_are_valid_as_plain_values(case: Case) -> None:
    config = case.object("config")
    for table in config.tables():
        case.equal(config.validate_rows(table, config.rows(table)), [], f"the errors in {table}")
