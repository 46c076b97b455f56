"""Prints the manifest's JSON Schema, for editors: `python -m gdsmoke.manifest.json_schema`."""

import json

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import NullableSchema, WithDefaultSchema

from gdsmoke.manifest.schema import ManifestKeys


class _ForToml(GenerateJsonSchema):
    """TOML has no null, so an editor must not offer it."""

    def nullable_schema(self, schema: NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: WithDefaultSchema) -> JsonSchemaValue:
        if schema.get("default") is None:
            return self.generate_inner(schema["schema"])
        return super().default_schema(schema)

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def json_schema() -> JsonSchemaValue:
    return {"$schema": _ForToml.schema_dialect} | ManifestKeys.model_json_schema(schema_generator=_ForToml)


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=2))
