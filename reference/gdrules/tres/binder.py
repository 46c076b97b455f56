"""Walks resources and the containers that hold them, building a schema's dataclasses."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import Any

from gdrules.tres.converters import (
    Converter,
    RejectedError,
    check_constraints,
    converter,
    items_of,
    mismatch,
    new_key,
    pairs_of,
    step_of,
)
from gdrules.tres.findings import Findings, Place
from gdrules.tres.project import Files
from gdrules.tres.schema import FieldType, fields_of
from gdrules.tres.scripts import Scripts
from gdsource.resources.problems import (
    OUT_OF_RANGE,
    PARSE_ERROR,
    TYPE_MISMATCH,
    FieldPath,
    closest,
    did_you_mean,
    quote,
)
from gdsource.resources.value_parser import MAX_NESTING
from gdsource.resources.values import Broken, Dictionary, Document, ExtResource, Section

_OF_EVERY_RESOURCE = re.compile(r"resource_name|resource_local_to_scene|metadata/[^\W\d]\w*")


@dataclass(frozen=True)
class _Plan:
    """What can be worked out once per schema, rather than for each row."""

    converters: dict[str, Converter]
    nested: dict[str, FieldType]
    bad_defaults: dict[str, str]


@cache
def _plan(schema: type, plain: bool) -> _Plan:
    plan = _Plan({}, {}, {})
    for name, field in fields_of(schema).items():
        try:
            if field.type.nested_schema:
                plan.nested[name] = field.type
                if field.default is None and not field.type.nullable:
                    raise RejectedError(OUT_OF_RANGE, "must not be null")
                check_constraints(field.type.constraints, field.default)
            else:
                plan.converters[name] = converter(field.type, plain)
                converter(field.type, plain=True)(field.default)
        except RejectedError as rejected:
            if rejected.category == TYPE_MISMATCH:
                raise TypeError(f"{schema.__name__}.{name}: bad default: {rejected.message}") from None
            plan.bad_defaults[name] = f"is not set, and {rejected.message}"
    return plan


class Binder:
    """Without `files`, resources are plain dictionaries."""

    def __init__(self, schema: type, files: Files | None) -> None:
        self.findings = Findings()
        self._schema = schema
        self._files = files
        self._scripts = Scripts(schema, files.documents if files else [])
        self._built: dict[tuple[Section, type], tuple[object, bool]] = {}
        self._building: set[int] = set()

    def root(self, source: object, place: Place) -> Any:
        try:
            return self._resource(source, self._schema, None, place, ())
        except RejectedError as rejected:
            self.findings.reject(rejected, place, ())
            return None

    def _resource(self, source: object, schema: type, declared: object, place: Place, path: FieldPath) -> Any:
        if len(path) > MAX_NESTING:
            raise RejectedError(PARSE_ERROR, f"resources are nested more than {MAX_NESTING} deep")
        if place.document is None:
            return self._from_plain(source, schema, path)
        document = place.document
        if isinstance(source, ExtResource):
            document = self._follow(source, schema)
            source = document.resource
        if not isinstance(source, Section):
            raise mismatch(schema.__name__, source)
        try:
            schema = self._scripts.choose(schema, source, declared)
        except RejectedError as rejected:
            self.findings.reject(rejected, Place(document, source.offsets.get("script", source.offset)), path)
            return schema() if path else None
        # A resource that many others share is built, and blamed, only once.
        unsound = self.findings.unsound
        if (source, schema) in self._built:
            value, is_sound = self._built[source, schema]
            if not is_sound:
                unsound.append(path)
            return value
        unsound_before = len(unsound)
        value = self._build(source, schema, document, path)
        self._built[source, schema] = (value, len(unsound) == unsound_before)
        return value

    def _from_plain(self, source: object, schema: type, path: FieldPath) -> object:
        if not isinstance(source, Mapping):
            raise mismatch(schema.__name__, source)
        if id(source) in self._building:
            raise RejectedError(PARSE_ERROR, "reference cycle: this dictionary holds itself")
        self._building.add(id(source))
        properties = {str(name): value for name, value in source.items()}
        value = self._build(Section("", "", 0, properties), schema, None, path)
        self._building.remove(id(source))
        return value

    def _follow(self, reference: ExtResource, schema: type) -> Document:
        target = self._files.target(reference) if self._files else None
        if isinstance(target, Document):
            return target
        if target is None and reference.path.endswith(".tres"):
            raise RejectedError(PARSE_ERROR, f"cannot find {quote(reference.path)} without a project folder")
        raise mismatch(f"{schema.__name__} in a .tres file", target or reference)

    def _build(self, section: Section, schema: type, document: Document | None, path: FieldPath) -> object:
        plan = _plan(schema, document is None)
        properties, offsets, converters = section.properties, section.offsets, plan.converters
        values: dict[str, object] = {}
        unknown = []
        has_script = document is None
        for name, value in properties.items():
            try:
                if has_script and name in converters:
                    values[name] = converters[name](value)
                elif has_script and name in plan.nested:
                    place = Place(document, offsets.get(name, 0))
                    values[name] = self._nested(value, plan.nested[name], None, place, (*path, name))
                elif document and (name == "script" or _OF_EVERY_RESOURCE.fullmatch(name)):
                    has_script = has_script or name == "script"
                elif name in fields_of(schema):
                    raise RejectedError(PARSE_ERROR, "the engine drops a property above 'script ='", value)
                else:
                    unknown.append(name)
            except RejectedError as rejected:
                self.findings.reject(rejected, Place(document, offsets.get(name, 0)), (*path, name))
        meant = [self._unknown(name, section, schema, document, path) for name in unknown]
        for name, fault in plan.bad_defaults.items():
            if name not in properties and name not in meant:
                unset = RejectedError(OUT_OF_RANGE, fault)
                self.findings.reject(unset, Place(document, section.offset), (*path, name))
        return schema(**values)

    def _unknown(
        self, name: str, section: Section, schema: type, document: Document | None, path: FieldPath
    ) -> str | None:
        """Reports a property that is no field, and returns the omitted field that it was meant to set."""
        fields = tuple(fields_of(schema))
        if not isinstance(section.properties[name], Broken):
            message = f"{schema.__name__} has no field {quote(name)}{did_you_mean(name, fields)}"
            place = Place(document, section.offsets.get(name, 0))
            self.findings.reject(RejectedError(TYPE_MISMATCH, message), place, (*path, name))
        meant = closest(name, fields)
        if meant is None or meant in section.properties:
            return None
        self.findings.unsound.append((*path, meant))
        return meant

    def _nested(
        self, value: object, field_type: FieldType, declared: object, place: Place, path: FieldPath
    ) -> object:
        """A resource, or a container of them."""
        result: object
        if field_type.element:
            result = self._container(value, field_type.key, field_type.element, place, path)
        elif value is None and field_type.nullable:
            result = None
        else:
            assert field_type.schema
            result = self._resource(value, field_type.schema, declared, place, path)
        if field_type.markers:
            check_constraints(field_type.constraints, result)
        return result

    def _container(
        self, value: object, key_type: FieldType | None, element: FieldType, place: Place, path: FieldPath
    ) -> object:
        declared = value.value_type if isinstance(value, Dictionary) else getattr(value, "element_type", None)
        if element.schema:
            self._scripts.check_declared(element.schema, declared)
        if key_type is None:
            items = enumerate(items_of(value))
            return tuple([self._element(item, element, declared, place, (*path, at)) for at, item in items])
        convert_key = converter(key_type, self._files is None)
        entries: dict[object, object] = {}
        for key, item in pairs_of(value):
            bound_key = new_key(convert_key(key), entries)
            entries[bound_key] = self._element(item, element, declared, place, (*path, step_of(key)))
        return MappingProxyType(entries)

    def _element(
        self, value: object, field_type: FieldType, declared: object, place: Place, path: FieldPath
    ) -> object:
        """A bad row gives way to a default one, so that the others keep their indices."""
        try:
            return self._nested(value, field_type, declared, place, path)
        except RejectedError as rejected:
            if field_type.schema is None:
                raise
            self.findings.reject(rejected, place, path)
            return field_type.schema()
