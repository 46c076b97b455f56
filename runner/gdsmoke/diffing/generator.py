"""Writes cases that make a script's objects, call their methods, set their properties and step frames."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from gdsmoke.calls.steps import Action, Step
from gdsmoke.calls.values import Form
from gdsmoke.crosscheck.inputs import kind_of_name
from gdsmoke.diffing.classes import GENERATOR, OBJECT, Class, Method, Type, TypedName
from gdsmoke.diffing.comparison import member_of
from gdsmoke.diffing.experience import Experience, argument_key
from gdsmoke.diffing.focus import Focus
from gdsmoke.diffing.makers import Catalog, Maker
from gdsmoke.diffing.scope import ObjectKind, Scope, class_in
from gdsmoke.diffing.sides import Steps
from gdsmoke.diffing.values import NoValueError, type_of

_GUESSES = ("int", "float", "String", "bool", "Vector2", "Vector2i", "Vector3", "Array", "Dictionary")
_WITHOUT_MEMBERS = ("int", "float", "bool")
_WITH_TIME = re.compile(r"_process\b|await|[Tt]ween|[Tt]imer|queue_free|_deferred")
_OF_DICTIONARIES = (
    "get",
    "has",
    "keys",
    "values",
    "size",
    "is_empty",
    "duplicate",
    "erase",
    "clear",
    "merge",
)
_FRAMES = (1, 1, 1, 1, 2, 2, 3, 10, 10, 40, 130)
_DEEPEST = 3
_LONGEST_PARENT = 60
_MOST_LOSSES = 2


class CaseWriter:
    def __init__(
        self, catalog: Catalog, focus: Focus, experience: Experience, random: Random, invariant: str | None
    ) -> None:
        self._catalog, self._focus, self._experience, self._random = catalog, focus, experience, random
        self._values, self._invariant = focus.values, invariant
        # A hunt blames the script for each error, so it makes only calls that a careful caller might.
        self._is_hunt = len(catalog.sides) == 1
        self._autoloads = catalog.autoloads_for(focus.text)
        self._scope = Scope(catalog, focus.script, self._autoloads)
        self._uses_time = bool(_WITH_TIME.search(focus.text))
        self._classes_by_members: dict[tuple[str, ...], list[str]] = {}
        # These describe the case that is being written.
        self._steps: Steps = []
        self._case_weights: dict[str, float] = {}
        self._depth = 0

    def case(self) -> Steps:
        random, experience = self._random, self._experience
        self._steps, self._case_weights = [], {}
        self._scope.begin_case()
        self._values.begin_case()
        parents = random.choice((experience.kept, experience.on_changes or experience.kept, None))
        if parents and len(parent := random.choice(parents)) <= _LONGEST_PARENT:
            self._vary(parent)
        else:
            self._begin()
        for _ in range(random.choice((2, 4, 6, 9, 14))):
            self._act()
        self._end()
        return self._steps

    def is_fair(self, step: Step) -> bool:
        """Says whether an error in this step is more than the result of a wrong guess at a type."""
        if step.action not in (Action.CALL, Action.SET):
            return True
        kind = self._scope.kind_of(step.owner)
        method = self._catalog.of(kind.key).methods.get(step.member) if kind else None
        return method is None or all(
            parameter.type.name
            or parameter.likely.name
            or self._experience.has_worked(argument_key(member_of(step), position, type_of(value).name))
            for position, (parameter, value) in enumerate(zip(method.parameters, step.args, strict=False))
        )

    def makes_subject(self, step: Step) -> bool:
        """A script that is only loaded shows its constants, but not the variables of an instance."""
        kinds = [(name, self._scope.kind_of(name)) for name in step.given_names]
        return any(
            kind
            and self._scope.is_subject(name)
            and not (kind.is_script and self._makers(self._focus.script))
            for name, kind in kinds
        )

    def _begin(self) -> None:
        script, random = self._focus.script, self._random
        for name in self._autoloads:
            self._prepare(name)
        if random.random() < 0.7:
            self._steps.append(Step(Action.SEED, "", [random.randrange(1, 1000)]))
        # A neighbour's constants and static functions give the data that the script is used to.
        if self._focus.neighbours and random.random() < 0.25:
            path = random.choice(self._focus.neighbours)
            self._add(Step(Action.LOAD, path, [], names=self._scope.name(ObjectKind(path, is_script=True))))
            self._act()
        methods = self._catalog.of(script).methods
        statics = [name for name, each in methods.items() if each.is_static]
        is_static = statics and (len(statics) == len(methods) or self._focus.leading & {*statics})
        if random.random() < (0.8 if is_static else 0.3 if statics else 0.08) or not self._makers(script):
            self._add(
                Step(Action.LOAD, script, [], names=self._scope.name(ObjectKind(script, is_script=True)))
            )
            if statics and random.random() < 0.6:
                return
        with suppress(NoValueError):
            self._make(script)

    def _vary(self, parent: Steps) -> None:
        """Draws some arguments anew, and puts some steps in between, mostly at the end."""
        random = self._random
        self._scope.reserve(name for step in parent for name in step.given_names)
        for index, step in enumerate(parent, 1):
            share = 0.55 if index == len(parent) else 1.5 / len(parent)
            if step.action in (Action.CALL, Action.SET) and not is_seeding(step) and random.random() < share:
                self._act()
            varied = step
            if step.action in (Action.CALL, Action.SET, Action.SEED) and random.random() < share:
                with suppress(NoValueError):
                    varied = self._redrawn(step)
            for value in varied.args:
                self._values.used(value)
            self._steps.append(varied)
            names = [name for name in step.given_names if self._scope.kind_of(name)]
            self._scope.objects += names
        # The parent was cut before its last objects were watched and seeded.
        for name in filter(self._scope.kind_of, parent[-1].given_names):
            self._prepare(name)

    def _redrawn(self, step: Step) -> Step:
        if is_seeding(step):
            return replace(step, args=[self._random.randrange(1, 1000)])
        if not (step.args and (kind := self._scope.kind_of(step.owner))):
            return step
        offered, position = self._catalog.of(kind.key), self._random.randrange(len(step.args))
        if step.action is Action.SET:
            parameter = offered.properties[step.member]
        elif step.member in offered.methods:
            parameter = offered.methods[step.member].parameters[position]
        else:
            return step
        value = self._argument(parameter, member_of(step), position)
        return replace(step, args=[*step.args[:position], value, *step.args[position + 1 :]])

    def _end(self) -> None:
        """Frames and getters bring out what the calls did to private state."""
        random = self._random
        if self._uses_time and random.random() < 0.6 * self._experience.soundness("frames"):
            self._steps.append(Step(Action.FRAMES, "", [random.choice(_FRAMES)]))
        for name in filter(self._scope.is_subject, self._scope.objects[: len(self._autoloads) + 2]):
            getters = [
                member
                for member, method in self._scope.methods(name).items()
                if not method.parameters
                and method.returns.name != "void"
                and self._weight(name, member) > 0.05
            ]
            for member in random.sample(getters, min(len(getters), 3)):
                self._call(name, member)

    def _act(self) -> None:
        random = self._random
        if not self._scope.objects:
            return
        if random.random() < (0.1 if self._uses_time else 0.01) * self._experience.soundness("frames"):
            self._steps.append(Step(Action.FRAMES, "", [random.choice(_FRAMES)]))
            return
        shares = [
            5 if self._scope.is_subject(name) else 0.5 if name in self._autoloads else 1
            for name in self._scope.objects
        ]
        owner = random.choices(self._scope.objects, shares)[0]
        if not (choices := self._choices(owner)) or not any(choices.values()):
            return
        action, member = random.choices(list(choices), list(choices.values()))[0]
        with suppress(NoValueError):
            for _ in range(random.choice((1, 1, 1, 1, 2, 3)) if action is Action.CALL else 1):
                self._use(action, owner, member)
            # Counters, stacks and hit points reach their limits only if a call is made many times.
            if action is Action.CALL and not self._steps[-1].names and random.random() < 0.03:
                self._steps += self._steps[-1:] * random.choice((4, 12))
        for name in filter(self._scope.is_subject, self._scope.objects) if self._invariant else ():
            if self._invariant in self._scope.methods(name):
                self._steps.append(Step(Action.CALL, f"{name}.{self._invariant}", []))

    def _choices(self, owner: str) -> dict[tuple[Action, str], float]:
        offered, is_subject = self._scope.class_of(owner), self._scope.is_subject(owner)
        choices = {(Action.CALL, name): self._weight(owner, name) for name in self._scope.methods(owner)}
        for name, each in offered.properties.items() if not self._scope.is_script(owner) else ():
            if each.type.of != GENERATOR and not (self._is_hunt and name not in offered.with_setters):
                is_read = name in self._focus.read
                choices[Action.SET, name] = self._weight(owner, name) * (1 if is_read else 0.25)
            if class_in(each.type):
                choices[Action.GET, name] = 0.3
        if self._is_hunt and not is_subject:
            return {key: weight for key, weight in choices.items() if key[0] is Action.GET}
        return choices

    def _weight(self, owner: str, member: str) -> float:
        key, experience = f"{kind_of_name(owner)}.{member}", self._experience
        if experience.losses[key] >= _MOST_LOSSES:
            return 0.0
        method = self._scope.class_of(owner).methods.get(member)
        if method and method.is_unsteady and not self._scope.is_subject(owner):
            return 0.0
        # Each case favours some members, which takes it further in one direction than an even mix would.
        if key not in self._case_weights:
            self._case_weights[key] = self._random.choice((0.2, 1.0, 1.0, 3.0))
        leads = key in experience.reaching or (
            self._scope.is_subject(owner) and member in self._focus.leading
        )
        soundness = experience.soundness(key)
        return self._case_weights[key] * (6 * max(soundness, 0.2) if leads else soundness**2)

    def _use(self, action: Action, owner: str, member: str) -> None:
        if action is Action.CALL:
            self._call(owner, member)
            return
        held, subject = self._scope.class_of(owner).properties[member], f"{owner}.{member}"
        if action is Action.GET:
            self._add(Step(action, subject, [], names=self._scope.names_for(held.type)))
        else:
            value = self._argument(held, f"{kind_of_name(owner)}.{member}", 0)
            self._steps.append(Step(action, subject, [value]))

    def _call(self, owner: str, member: str) -> None:
        method, key = self._scope.class_of(owner).methods[member], f"{kind_of_name(owner)}.{member}"
        arguments, returns = self._arguments(method, key), method.returns
        if key in self._experience.returned and not class_in(returns):
            returns = Type(OBJECT, of=self._experience.returned[key])
            returns = returns if method.returns.name != "Array" else Type("Array", (returns,))
        self._add(Step(Action.CALL, f"{owner}.{member}", arguments, names=self._scope.names_for(returns)))

    def _arguments(self, method: Method, key: str) -> list[Any]:
        arguments = []
        for position, parameter in enumerate(method.parameters):
            if parameter.is_optional and (self._random.random() < 0.35 or parameter.type.name == "Callable"):
                break
            arguments.append(self._argument(parameter, key, position))
        return arguments

    def _argument(self, parameter: TypedName, key: str, position: int) -> Any:
        kind, random = parameter.type, self._random
        if not kind.name:
            kind = parameter.likely if parameter.likely.name else self._guess(parameter, key, position)
        if kind.name == OBJECT and not self._is_hunt and random.random() < 0.04:
            return None
        if kind.name == OBJECT and "/" not in kind.of and (fitting := self._classes_with_members(parameter)):
            kind = random.choice((kind, *[Type(OBJECT, of=random.choice(fitting))] * 2))
        keys = [each for each in parameter.members if each not in _OF_DICTIONARIES]
        if kind == Type("Dictionary") and keys and random.random() < 0.6:
            return {each: self._values.draw(Type(), each, self._object, 1) for each in keys}
        return self._values.draw(kind, parameter.name, self._object)

    def _guess(self, parameter: TypedName, key: str, position: int) -> Type:
        """Prefers the types that have raised no error, and those that the name or the use suggests."""
        priors = {Type(name): 3.0 if name == "int" else 1.0 for name in _GUESSES} | {Type(OBJECT): 0.5}
        if self._values.has_ids():
            priors[Type("String")] = 4.0
        if parameter.members:
            priors |= dict.fromkeys(map(Type, _WITHOUT_MEMBERS), 0.0)
        if (seen := self._values.seen_type(parameter.name)).name:
            priors[seen] = 15.0
        for path in self._classes_with_members(parameter):
            priors[Type(OBJECT, of=path)] = 30.0
        soundness = [self._experience.soundness(argument_key(key, position, each.name)) for each in priors]
        weights = [prior * share**2 for prior, share in zip(priors.values(), soundness, strict=True)]
        return self._random.choices(list(priors), weights)[0]

    def _classes_with_members(self, parameter: TypedName) -> list[str]:
        if parameter.members and parameter.members not in self._classes_by_members:
            self._classes_by_members[parameter.members] = self._catalog.classes_with(parameter.members)
        return self._classes_by_members.get(parameter.members, [])

    def _object(self, kind: Type) -> Form:
        random, key = self._random, kind.of or self._focus.script
        fitting = [
            name
            for name in self._scope.objects
            if name not in self._autoloads and self._scope.fits(name, kind.of)
        ]
        if fitting and random.random() < (0.5 if len(fitting) == 1 else 0.85):
            return Form("ref", random.choice(fitting))
        sources = [
            (owner, member)
            for owner in self._scope.objects
            for member, method in self._scope.methods(owner).items()
            if method.returns.of == key and self._weight(owner, member) > 0.05
        ]
        if self._depth >= _DEEPEST:
            raise NoValueError
        self._depth += 1
        try:
            if sources and (random.random() < 0.5 or not self._makers(key)):
                known = len(self._scope.objects)
                self._call(*random.choice(sources))
                if len(self._scope.objects) > known:
                    return Form("ref", self._scope.objects[-1])
            return Form("ref", self._make(key))
        finally:
            self._depth -= 1

    def _make(self, key: str) -> str:
        random, makers = self._random, self._makers(key)
        if not makers:
            raise NoValueError
        maker = random.choices(makers, list(map(self._weight_of_maker, makers)))[0]
        if maker.factory:
            script = self._scope.name(ObjectKind(maker.path, is_script=True))
            self._steps.append(Step(Action.LOAD, maker.path, [], names=script))
            self._call(script, maker.factory)
            return self._scope.objects[-1]
        offered, name = self._catalog.of(maker.makes), self._scope.name(ObjectKind(maker.makes))
        if maker.node:
            scene = self._scope.free_name("scene")
            self._steps.append(Step(maker.action, maker.path, [], names=scene))
            self._add(Step(Action.CALL, f"{scene}.get_node", [maker.node], names=name))
        else:
            constructor = offered.constructor if maker.path.endswith(".gd") else None
            arguments = self._arguments(constructor, f"new {maker.path}") if constructor else []
            self._add(Step(maker.action, maker.path, arguments, names=name))
        if "randomize" in self._focus.text:
            self._steps.append(Step(Action.SEED, "", [random.randrange(1, 1000)]))
        if maker.action is not Action.LOAD and not self._is_hunt:
            self._fill(name, offered)
        if maker.action is Action.NEW_OUTSIDE_TREE and random.random() < 0.4:
            parent = self._scope.free_name("parent")
            self._steps.append(Step(Action.NEW, "Node", [], names=parent))
            self._steps.append(Step(Action.CALL, f"{parent}.add_child", [Form("ref", name)]))
        return name

    def _weight_of_maker(self, maker: Maker) -> float:
        if not maker.factory:
            return maker.weight * self._experience.soundness((maker.action, maker.path)) ** 2
        # A factory that needs the right arguments is still the best way to a working object.
        key = f"{self._scope.stem(ObjectKind(maker.path, is_script=True))}.{maker.factory}"
        is_lost = self._experience.losses[key] >= _MOST_LOSSES
        return maker.weight * (1e-6 if is_lost else max(self._experience.soundness(key), 0.1))

    def _fill(self, name: str, offered: Class) -> None:
        """An object that was just made often lacks the values that a scene or a caller would give it."""
        share = self._random.choice((0.0, 0.0, 0.4, 0.9) if self._scope.is_subject(name) else (0.0, 0.5, 0.9))
        unset = [
            member
            for member, each in offered.properties.items()
            if each.type.of != GENERATOR
            and (member in self._focus.read or not offered.is_node)
            and self._random.random() < share * self._experience.soundness(f"{kind_of_name(name)}.{member}")
        ]
        for member in self._random.sample(unset, min(len(unset), 6)):
            with suppress(NoValueError):
                self._use(Action.SET, name, member)

    def _makers(self, key: str) -> list[Maker]:
        makers = [
            each
            for each in self._catalog.makers(key)
            if self._experience.losses[f"{each.action.key} {each.path}"] < _MOST_LOSSES
        ]
        if not self._is_hunt:
            return makers
        scenes = [each for each in makers if each.path.endswith(".tscn")]
        return scenes or [each for each in makers if each.action is not Action.NEW_OUTSIDE_TREE]

    def _add(self, step: Step) -> None:
        self._steps.append(step)
        for name in step.given_names:
            self._scope.objects.append(name)
            self._prepare(name)

    def _prepare(self, name: str) -> None:
        """Watches the object's signals, and seeds its generators."""
        if self._scope.is_script(name):
            return
        offered = self._scope.class_of(name)
        watched = [name] if offered.has_all_signals else [f"{name}.{each}" for each in offered.signals]
        self._steps += [Step(Action.WATCH, each, []) for each in watched if offered.signals]
        for member in (member for member, method in offered.methods.items() if method.seeds):
            self._steps.append(Step(Action.CALL, f"{name}.{member}", [self._random.randrange(1, 1000)]))
        for member, held in offered.properties.items():
            inner = self._catalog.of(held.type.of).properties if held.type.of else {}
            paths = [f"{member}.{each}" for each in inner if inner[each].type.of == GENERATOR]
            for path in [member] if held.type.of == GENERATOR else paths:
                self._steps.append(Step(Action.SET, f"{name}.{path}.seed", [self._random.randrange(1, 1000)]))


def is_seeding(step: Step) -> bool:
    if step.action is Action.CALL:
        return "seed" in step.member and [type(each) for each in step.args] == [int]
    return step.action is Action.SEED or (
        step.action is Action.SET and step.member == "seed" and "." in step.owner
    )
