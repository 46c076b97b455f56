"""Layer 2: builds a schema's dataclasses from a file or from plain data, collecting every problem."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from gdrules.tres.bound import Bound
from gdrules.tres.collector import collector_paused
from gdrules.tres.converters import (
    Converter,
    RejectedError,
    converter,
    items_of,
    mismatch,
    new_key,
    pairs_of,
    step_of,
)
from gdrules.tres.problems import (
    OUT_OF_RANGE,
    PARSE_ERROR,
    TYPE_MISMATCH,
    FieldPath,
    Problem,
    TresError,
    closest,
    did_you_mean,
    quote,
)
from gdrules.tres.project import Files
from gdrules.tres.schema import FieldType, fields_of
from gdrules.tres.scripts import Scripts
from gdrules.tres.syntax import StrPath
from gdrules.tres.value_parser import MAX_NESTING
from gdrules.tres.values import Broken, Dictionary, Document, ExtResource, Section, TypedArray

T = TypeVar("T")

_ENGINE_PROPERTIES = ("script", "resource_name", "resource_path", "resource_local_to_scene")


@collector_paused()
def read(path: StrPath, schema: type[T], *, project: StrPath | None = None) -> Bound[T]:
    """Bind a file to a schema. Whatever is wrong with the file is in the result's `problems`."""
    files = Files(project)
    try:
        document = files.open(path)
    except TresError as error:
        return Bound(None, error.problems, error.file)
    binder = _Binder(schema, files)
    value = binder.root(document.resource, _Place(document, document.resource.offset))
    problems = binder.problems + binder.unclaimed_problems()
    problems.sort(key=lambda problem: (problem.file != document.file, problem.file, problem.line))
    return Bound(value, tuple(problems), document.file, frozenset(binder.unsound), files)


@collector_paused()
def load(path: StrPath, schema: type[T], *, project: StrPath | None = None) -> T:
    """The value of a faultless file. Any other raises TresError with all of its problems."""
    bound = read(path, schema, project=project)
    if bound.value is None or bound.problems:
        raise TresError(*bound.problems)
    return bound.value


def bind_plain(data: object, schema: type[T]) -> Bound[T]:
    """Bind by the rules of `read`, with dicts for resources, ints for enums and lists for vectors."""
    binder = _Binder(schema, None)
    value = binder.root(data, _Place(None, 0))
    return Bound(value, tuple(binder.problems), "", frozenset(binder.unsound))


class _Place(NamedTuple):
    document: Document | None
    offset: int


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
                _check_constraints(field.type, field.default)
            else:
                plan.converters[name] = converter(field.type, plain)
                converter(field.type, True)(field.default)
        except RejectedError as rejected:
            if rejected.category == TYPE_MISMATCH:
                raise TypeError(f"{schema.__name__}.{name}: bad default: {rejected.message}") from None
            plan.bad_defaults[name] = f"is not set, and {rejected.message}"
    return plan


def _check_constraints(field_type: FieldType, value: object) -> None:
    if value is None and not field_type.nullable:
        raise RejectedError(OUT_OF_RANGE, "must not be null")
    for constraint in field_type.constraints:
        if fault := constraint.fault(value):
            raise RejectedError(OUT_OF_RANGE, fault)


class _Binder:
    def __init__(self, schema: type, files: Files | None) -> None:
        self.problems: list[Problem] = []
        self.unsound: list[FieldPath] = []
        self._schema = schema
        self._files = files
        self._scripts = Scripts(schema)
        self._claimed: set[Problem] = set()
        self._built: dict[tuple[int, type], tuple[object, bool]] = {}
        self._depth = 0

    def root(self, source: object, place: _Place) -> Any:
        try:
            return self._resource(source, self._schema, None, place, ())
        except RejectedError as rejected:
            self._reject(rejected, place, ())
            return None

    def unclaimed_problems(self) -> list[Problem]:
        """The syntax problems that belong to no field, and the rows that no array lists."""
        problems = []
        for document in self._files.documents if self._files else ():
            problems += [problem for problem in document.problems if problem not in self._claimed]
            # A broken value may well have been the one that used the section.
            for section in () if document.problems else document.sub_resources.values():
                if not section.referenced:
                    message = f"nothing uses the sub_resource {quote(section.id)}; list it, or delete it"
                    problems.append(document.problem_at(section.offset, PARSE_ERROR, message))
        return list(dict.fromkeys(problems))

    def _reject(self, rejected: RejectedError, place: _Place, path: FieldPath) -> None:
        self.unsound.append(path)
        if rejected.problem in self._claimed:
            return
        if rejected.problem:
            self._claimed.add(rejected.problem)
            problem = rejected.problem
        elif place.document:
            problem = place.document.problem_at(place.offset, rejected.category, rejected.message)
        else:
            problem = Problem(rejected.category, "", 0, rejected.message)
        self.problems.append(replace(problem, path=path + rejected.steps))

    def _resource(
        self, source: object, schema: type, declared: object, place: _Place, path: FieldPath
    ) -> Any:
        if isinstance(source, ExtResource):
            document = self._follow(source, schema)
            source, place = document.resource, _Place(document, 0)
        if isinstance(source, Section):
            try:
                schema = self._scripts.choose(schema, source.properties.get("script"), declared)
            except RejectedError as rejected:
                self._reject(
                    rejected, _Place(place.document, source.offsets.get("script", source.offset)), path
                )
                return schema() if path else None
        elif self._files or not isinstance(source, Mapping):
            raise mismatch(schema.__name__, source)
        # A resource that many others share is built, and blamed, only once.
        key = (id(source), schema)
        if key in self._built:
            value, is_sound = self._built[key]
            if is_sound:
                return value
            if self._files:
                self.unsound.append(path)
                return value
        if self._depth > MAX_NESTING:
            raise RejectedError(PARSE_ERROR, f"resources are nested more than {MAX_NESTING} deep")
        unsound_before = len(self.unsound)
        self._depth += 1
        value = self._build(source, schema, place.document, path)
        self._depth -= 1
        self._built[key] = (value, len(self.unsound) == unsound_before)
        return value

    def _follow(self, reference: ExtResource, schema: type) -> Document:
        target = self._files.target(reference) if self._files else None
        if isinstance(target, Document):
            return target
        if target is None and reference.path.endswith(".tres"):
            raise RejectedError(PARSE_ERROR, f"cannot find {quote(reference.path)} without a project folder")
        raise mismatch(f"{schema.__name__} in a .tres file", target or reference)

    def _build(
        self, source: Section | Mapping[Any, object], schema: type, document: Document | None, path: FieldPath
    ) -> object:
        plan = _plan(schema, document is None)
        section = source if isinstance(source, Section) else Section("", "", 0, dict(source))
        properties, offsets, converters = section.properties, section.offsets, plan.converters
        values: dict[str, object] = {}
        unknown = []
        has_script = document is None
        for name, value in properties.items():
            try:
                if has_script and name in converters:
                    values[name] = converters[name](value)
                elif has_script and name in plan.nested:
                    place = _Place(document, offsets.get(name, 0))
                    values[name] = self._nested(value, plan.nested[name], None, place, (*path, name))
                elif document and (name in _ENGINE_PROPERTIES or name.startswith("metadata/")):
                    has_script = has_script or name == "script"
                elif name in fields_of(schema):
                    raise RejectedError(PARSE_ERROR, "the engine drops a property above 'script ='", value)
                else:
                    unknown.append(name)
            except RejectedError as rejected:
                self._reject(rejected, _Place(document, offsets.get(name, 0)), (*path, name))
        meant = [self._unknown(name, section, schema, document, path) for name in unknown]
        for name, fault in plan.bad_defaults.items():
            if name not in properties and name not in meant:
                place = _Place(document, section.offset)
                self._reject(RejectedError(OUT_OF_RANGE, fault), place, (*path, name))
        return schema(**values)

    def _unknown(
        self, name: str, section: Section, schema: type, document: Document | None, path: FieldPath
    ) -> str | None:
        """Reports a property that is no field, and returns the omitted field that it was meant to set."""
        fields, written = fields_of(schema), str(name)
        if not isinstance(section.properties[name], Broken):
            message = f"{schema.__name__} has no field {quote(written)}{did_you_mean(written, fields)}"
            place = _Place(document, section.offsets.get(name, 0))
            self._reject(RejectedError(TYPE_MISMATCH, message), place, (*path, written))
        meant = closest(written, fields)
        if meant is None or meant in section.properties:
            return None
        self.unsound.append((*path, meant))
        return meant

    def _nested(
        self, value: object, field_type: FieldType, declared: object, place: _Place, path: FieldPath
    ) -> object:
        """A resource, or a container of them."""
        if field_type.schema:
            if value is None and field_type.nullable:
                return None
            return self._resource(value, field_type.schema, declared, place, path)
        element = field_type.element
        assert element
        declared = (
            value.element_type
            if isinstance(value, TypedArray)
            else value.value_type
            if isinstance(value, Dictionary)
            else None
        )
        if element.schema:
            self._scripts.check_declared(element.schema, declared)
        result: object
        if field_type.key:
            convert_key = converter(field_type.key, self._files is None)
            entries: dict[object, object] = {}
            for key, item in pairs_of(value):
                bound_key = new_key(convert_key(key), entries)
                entries[bound_key] = self._element(item, element, declared, place, (*path, step_of(key)))
            result = MappingProxyType(entries)
        else:
            items = enumerate(items_of(value))
            result = tuple(
                [self._element(item, element, declared, place, (*path, index)) for index, item in items]
            )
        if field_type.markers:
            _check_constraints(field_type, result)
        return result

    def _element(
        self, value: object, field_type: FieldType, declared: object, place: _Place, path: FieldPath
    ) -> object:
        """A bad row gives way to a default one, so that the others keep their indices."""
        try:
            return self._nested(value, field_type, declared, place, path)
        except RejectedError as rejected:
            if field_type.schema is None:
                raise
            self._reject(rejected, place, path)
            return field_type.schema()
