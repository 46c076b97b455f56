"""Writes one use of an object, after the steps that make the objects which its arguments need."""

from contextlib import suppress
from random import Random
from typing import Any

from gdsmoke.calls.steps import Action, Step
from gdsmoke.calls.values import Form
from gdsmoke.crosscheck.inputs import kind_of_name
from gdsmoke.diffing.classes import GENERATOR, OBJECT, Class, Method, Type, TypedName
from gdsmoke.diffing.experience import Experience, argument_key
from gdsmoke.diffing.focus import Focus
from gdsmoke.diffing.makers import Catalog, Maker
from gdsmoke.diffing.scope import ObjectKind, Scope, class_in
from gdsmoke.diffing.sides import Steps
from gdsmoke.diffing.values import OF_DICTIONARIES, NoValueError

_GUESSES = ("int", "float", "String", "bool", "Vector2", "Vector2i", "Vector3", "Array", "Dictionary")
_WITHOUT_MEMBERS = ("int", "float", "bool")
_FRAMES = (1, 1, 1, 1, 2, 2, 3, 10, 10, 40, 130)
_DEEPEST = 3


class StepWriter:
    def __init__(
        self, catalog: Catalog, focus: Focus, experience: Experience, scope: Scope, random: Random
    ) -> None:
        self._catalog, self._focus, self._experience, self._random = catalog, focus, experience, random
        self._values, self._scope = focus.values, scope
        self._classes_by_members: dict[tuple[str, ...], list[str]] = {}
        # These describe the case that is being written.
        self.steps: Steps = []
        self._case_weights: dict[str, float] = {}
        self._depth = 0

    def begin_case(self) -> None:
        self.steps, self._case_weights = [], {}
        self._scope.begin_case()
        self._values.begin_case()

    def weight(self, owner: str, member: str) -> float:
        key, experience = f"{kind_of_name(owner)}.{member}", self._experience
        if experience.is_lost(key):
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

    def wait(self) -> None:
        self.steps.append(Step(Action.FRAMES, "", [self._random.choice(_FRAMES)]))

    def use(self, action: Action, owner: str, member: str) -> None:
        if action is Action.CALL:
            self.call(owner, member)
            return
        held, subject = self._scope.class_of(owner).properties[member], f"{owner}.{member}"
        if action is Action.GET:
            self.add(Step(action, subject, [], names=self._scope.names_for(held.type)))
        else:
            value = self.argument(held, f"{kind_of_name(owner)}.{member}", 0)
            self.steps.append(Step(action, subject, [value]))

    def call(self, owner: str, member: str) -> None:
        method, key = self._scope.class_of(owner).methods[member], f"{kind_of_name(owner)}.{member}"
        arguments, returns = self.arguments(method, key), method.returns
        if key in self._experience.returned and not class_in(returns):
            returns = Type(OBJECT, of=self._experience.returned[key])
            returns = returns if method.returns.name != "Array" else Type("Array", (returns,))
        self.add(Step(Action.CALL, f"{owner}.{member}", arguments, names=self._scope.names_for(returns)))

    def arguments(self, method: Method, key: str) -> list[Any]:
        arguments = []
        for position, parameter in enumerate(method.parameters):
            if parameter.is_optional and (self._random.random() < 0.35 or parameter.type.name == "Callable"):
                break
            arguments.append(self.argument(parameter, key, position))
        return arguments

    def argument(self, parameter: TypedName, key: str, position: int) -> Any:
        kind, random = parameter.type, self._random
        if not kind.name:
            kind = parameter.likely if parameter.likely.name else self._guess(parameter, key, position)
        if kind.name == OBJECT and not self._catalog.is_hunt and random.random() < 0.04:
            return None
        if kind.name == OBJECT and "/" not in kind.of and (fitting := self._classes_with_members(parameter)):
            kind = random.choice((kind, *[Type(OBJECT, of=random.choice(fitting))] * 2))
        if kind == Type("Array") and (fitting := self._classes_with_members(parameter)):
            kind = random.choice((kind, *[Type("Array", (Type(OBJECT, of=random.choice(fitting)),))] * 3))
        keys = [each for each in parameter.members if each not in OF_DICTIONARIES]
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
            if name not in self._scope.autoloads and self._scope.fits(name, kind.of)
        ]
        if fitting and random.random() < (0.5 if len(fitting) == 1 else 0.85):
            return Form("ref", random.choice(fitting))
        sources = [
            (owner, member)
            for owner in self._scope.objects
            for member, method in self._scope.methods(owner).items()
            if method.returns.of == key and self.weight(owner, member) > 0.05
        ]
        if self._depth >= _DEEPEST:
            raise NoValueError
        self._depth += 1
        try:
            if sources and (random.random() < 0.5 or not self.makers(key)):
                known = len(self._scope.objects)
                self.call(*random.choice(sources))
                if len(self._scope.objects) > known:
                    return Form("ref", self._scope.objects[-1])
            return Form("ref", self.make(key))
        finally:
            self._depth -= 1

    def make(self, key: str) -> str:
        random, makers = self._random, self.makers(key)
        if not makers:
            raise NoValueError
        maker = random.choices(makers, list(map(self._weight_of_maker, makers)))[0]
        if maker.factory:
            script = self._scope.name(ObjectKind(maker.path, is_script=True))
            self.steps.append(Step(Action.LOAD, maker.path, [], names=script))
            self.call(script, maker.factory)
            return self._scope.objects[-1]
        offered, name = self._catalog.of(maker.makes), self._scope.name(ObjectKind(maker.makes))
        if maker.node:
            scene = self._scope.free_name("scene")
            self.steps.append(Step(maker.action, maker.path, [], names=scene))
            self.add(Step(Action.CALL, f"{scene}.get_node", [maker.node], names=name))
        else:
            constructor = offered.constructor if maker.path.endswith(".gd") else None
            arguments = self.arguments(constructor, f"new {maker.path}") if constructor else []
            self.add(Step(maker.action, maker.path, arguments, names=name))
        if maker.action is not Action.LOAD and not self._catalog.is_hunt:
            self._fill(name, offered)
        if maker.action is Action.NEW_OUTSIDE_TREE and random.random() < 0.4:
            parent = self._scope.free_name("parent")
            self.steps.append(Step(Action.NEW, "Node", [], names=parent))
            self.steps.append(Step(Action.CALL, f"{parent}.add_child", [Form("ref", name)]))
        return name

    def _weight_of_maker(self, maker: Maker) -> float:
        if not maker.factory:
            return maker.weight * self._experience.soundness((maker.action, maker.path)) ** 2
        # A factory that needs the right arguments is still the best way to a working object.
        key = f"{self._scope.stem(ObjectKind(maker.path, is_script=True))}.{maker.factory}"
        is_lost = self._experience.is_lost(key)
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
                self.use(Action.SET, name, member)

    def makers(self, key: str) -> list[Maker]:
        makers = [
            each
            for each in self._catalog.makers(key)
            if not self._experience.is_lost(f"{each.action.key} {each.path}")
        ]
        if not self._catalog.is_hunt:
            return makers
        scenes = [each for each in makers if each.path.endswith(".tscn")]
        return scenes or [each for each in makers if each.action is not Action.NEW_OUTSIDE_TREE]

    def add(self, step: Step) -> None:
        self.steps.append(step)
        for name in step.given_names:
            self._scope.objects.append(name)
            self.prepare(name)

    def prepare(self, name: str) -> None:
        """Watches the object's signals, and seeds its generators."""
        if self._scope.is_script(name):
            return
        offered = self._scope.class_of(name)
        watched = [name] if offered.has_all_signals else [f"{name}.{each}" for each in offered.signals]
        self.steps += [Step(Action.WATCH, each, []) for each in watched if offered.signals]
        for member in (member for member, method in offered.methods.items() if method.seeds):
            self.steps.append(Step(Action.CALL, f"{name}.{member}", [self._random.randrange(1, 1000)]))
        if offered.native == GENERATOR:
            self.steps.append(Step(Action.SET, f"{name}.seed", [self._random.randrange(1, 1000)]))
        for member, held in offered.properties.items():
            inner = self._catalog.of(held.type.of).properties if held.type.of else {}
            paths = [f"{member}.{each}" for each in inner if inner[each].type.of == GENERATOR]
            for path in [member] if held.type.of == GENERATOR else paths:
                self.steps.append(Step(Action.SET, f"{name}.{path}.seed", [self._random.randrange(1, 1000)]))
