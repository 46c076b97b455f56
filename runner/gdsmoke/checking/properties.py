"""Checks whether the engine takes each property that a scene or a resource sets."""

from collections.abc import Iterator

from gdsmoke.checking.answers import Answers, ClassFacts, Question, ScriptFacts
from gdsmoke.checking.findings import Category, Finding, Note, Place
from gdsmoke.checking.scenes import Identity, Scenes
from gdsmoke.checking.values import Misfit, ValueChecker
from gdsource.resources.problems import closest, did_you_mean, quote
from gdsource.resources.values import Broken, ExtResource, Node, Section, TypedArray

# With one of these, a script decides at run time which properties it has, or what their limits are.
_DYNAMIC_NAMES = {"_set", "_get_property_list"}
_DYNAMIC_LIMITS = "_validate_property"
_NEWER = "the project was saved by a newer Godot, and this one does not have the class or property"
# The engine converts some of their properties only for certain values, which setting a sample cannot show.
_GODOT_3_FORMATS = (1, 2)
_OLDER = "the file was saved by Godot 3, and this engine may drop the property"
_NULL_ROW = "an array of resources has an empty place"


class Properties:
    """Judges one section. `is_newer` says that the project comes from a later version of the engine."""

    def __init__(
        self, place: Place, scenes: Scenes, values: ValueChecker, answers: Answers, *, is_newer: bool
    ) -> None:
        self._place = place
        self._section = place.section
        self._scenes = scenes
        self._values = values
        self._answers = answers
        self._is_newer = is_newer

    def findings(self) -> Iterator[Finding | Note]:
        identity = self._scenes.identity(self._section, self._place.path)
        if not isinstance(identity, Identity):
            return
        engine_class, script = (
            self._answers.engine_class(identity.type),
            self._answers.script(identity.script),
        )
        if engine_class is None:
            yield from self._unknown_class()
            return
        if script and script.base not in (self._answers.ancestry(identity.type) or [script.base]):
            if "script" in self._section.properties:
                message = f"{identity.script} extends {script.base}, and this is a {identity.type}"
                yield self._place.finding(Category.TYPE_MISMATCH, message, "script")
            script = None
        for key, value in self._section.properties.items():
            if isinstance(value, Broken) or key.startswith("metadata/"):
                continue
            for fault in self._faults(key, value, engine_class, script):
                yield self._place.finding(fault.category, f"{key}{fault.within}: {fault.message}", key)
            if script and key in script.properties:
                yield from self._as_member(key, value)
            elif key not in engine_class.properties and key not in engine_class.accepted:
                yield from self._as_unknown(key, identity, engine_class, script)

    def _unknown_class(self) -> Iterator[Finding | Note]:
        name = self._section.type
        if name and Question("class", name) in self._answers.given and not self._answers.ancestry(name):
            known = self._answers.about_engine("parents", {})
            message = f"the engine has no class {quote(name)}{did_you_mean(name, known)}"
            yield (
                self._place.note(_NEWER)
                if self._is_newer
                else self._place.finding(Category.UNKNOWN_CLASS, message)
            )

    def _faults(
        self, key: str, value: object, engine_class: ClassFacts, script: ScriptFacts | None
    ) -> list[Misfit]:
        """Gives the first fault of a value, since one wrong item spoils a whole container."""
        faults: Iterator[Misfit] = iter(())
        if script and key in script.properties and not self._is_node_path(key):
            faults = self._values.of_script(
                value, script.properties[key], with_limits=_DYNAMIC_LIMITS not in script.methods
            )
        elif key in engine_class.properties and not key.startswith("_") and not self._is_node_path(key):
            faults = self._values.of_engine(value, engine_class.properties[key])
        return list(faults) or list(self._values.of_typed_array(value))

    def _is_node_path(self, key: str) -> bool:
        """A node is written as its path, and the section's header lists the properties that hold one."""
        listed = self._section.attributes.get("node_paths") if isinstance(self._section, Node) else None
        return key in getattr(listed, "parts", ())

    def _as_member(self, key: str, value: object) -> Iterator[Finding | Note]:
        offsets = self._section.offsets
        if offsets[key] < offsets.get("script", 0) and not self._is_inherited(key):
            message = f"{quote(key)} stands above `script =`, so the engine drops it"
            yield self._place.finding(Category.UNKNOWN_PROPERTY, message, key)
        # An empty slot of an inventory is written in the same way as a row that was never filled in.
        if (
            isinstance(value, TypedArray)
            and isinstance(value.element_type, ExtResource | Section)
            and None in value
        ):
            yield self._place.note(_NULL_ROW, key)

    def _is_inherited(self, key: str) -> bool:
        before = self._scenes.before_script(self._section, self._place.path)
        if not isinstance(before, Identity) or not before.script:
            return False
        script = self._answers.script(before.script)
        return script is None or key in script.properties

    def _as_unknown(
        self, key: str, identity: Identity, engine_class: ClassFacts, script: ScriptFacts | None
    ) -> Iterator[Finding | Note]:
        if identity.script and (script is None or _DYNAMIC_NAMES.intersection(script.methods)):
            return
        own = tuple(script.properties) if script else ()
        nearest = (
            _nearest_group(key, engine_class) if "/" in key else closest(key, (*own, *engine_class.names))
        )
        if "/" in key and nearest is None:
            return
        is_older = self._place.document.header.get("format") in _GODOT_3_FORMATS
        if (self._is_newer or is_older) and nearest not in own:
            yield self._place.note(_OLDER if is_older else _NEWER, key)
            return
        advice = f"; did you mean {nearest!r}?" if nearest else ""
        owner = identity.script or identity.type
        yield self._place.finding(
            Category.UNKNOWN_PROPERTY, f"{owner} has no property {quote(key)}{advice}", key
        )


def _nearest_group(key: str, engine_class: ClassFacts) -> str | None:
    """Names with a slash come and go with an object's state, so only a misspelt first part counts."""
    group, _, rest = key.partition("/")
    groups = {name.partition("/")[0] for name in engine_class.names if name.partition("/")[2] == rest}
    is_known = any(name.startswith(f"{group}/") for name in engine_class.names)
    nearest = None if is_known or group[-1:].isdecimal() else closest(group, ("metadata", *sorted(groups)))
    return nearest and f"{nearest}/{rest}"
