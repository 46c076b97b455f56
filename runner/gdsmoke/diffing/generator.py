"""Writes cases that use a script's objects: afresh, or from an earlier case that came far."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

from gdsmoke.calls.steps import Action, Step
from gdsmoke.diffing.approach import Aim
from gdsmoke.diffing.classes import GENERATOR
from gdsmoke.diffing.comparison import member_of
from gdsmoke.diffing.events import EventWriter
from gdsmoke.diffing.experience import Experience, KeptCase, argument_key
from gdsmoke.diffing.focus import Focus
from gdsmoke.diffing.makers import Catalog
from gdsmoke.diffing.scope import ObjectKind, Scope, class_in
from gdsmoke.diffing.seeding import is_seeding
from gdsmoke.diffing.sides import Steps
from gdsmoke.diffing.steering import Steering
from gdsmoke.diffing.step_writer import StepWriter
from gdsmoke.diffing.values import NoValueError, type_of

_WITH_TIME = re.compile(r"_process\b|await|[Tt]ween|[Tt]imer|queue_free|_deferred")
_LONGEST_PARENT = 60


class CaseWriter:
    def __init__(
        self, catalog: Catalog, focus: Focus, experience: Experience, random: Random, invariant: str | None
    ) -> None:
        self._catalog, self._focus, self._experience, self._random = catalog, focus, experience, random
        self._values, self._invariant = focus.values, invariant
        self._scope = Scope(catalog, focus.script, catalog.autoloads_for(focus.text))
        self._writer = StepWriter(catalog, focus, experience, self._scope, random)
        self._uses_time = bool(_WITH_TIME.search(focus.text))
        self._events = EventWriter(catalog, focus, experience, self._scope, self._writer, random)

    def case(self) -> Steps:
        random = self._random
        self._writer.begin_case()
        parent, aim = self._parent()
        length = random.choice((2, 4, 6, 9, 14))
        if not parent or parent.index >= _LONGEST_PARENT:
            self._begin()
        elif aim and (parent.error or random.random() < 0.6):
            self._scope.reserve(name for step in parent.steps for name in step.given_names)
            steering = Steering(
                parent, aim, self._scope, self._focus, random, sets_properties=not self._catalog.is_hunt
            )
            self._vary(steering.edited_case(), 0.0)
            length = random.choice((0, 0, 2, 4))
        else:
            self._vary(parent.steps, random.choice((0.0, 1.0, 1.0)))
        for _ in range(length):
            self._act()
        self._end()
        return self._writer.steps

    def is_fair(self, step: Step) -> bool:
        """Says whether an error in this step is more than the result of a wrong guess at a type."""
        if (method := self._scope.method_of(step)) is None:
            return not (step.member == "emit" and step.args)
        return all(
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
            and not (kind.is_script and self._writer.makers(self._focus.script))
            for name, kind in kinds
        )

    def _parent(self) -> tuple[KeptCase | None, Aim | None]:
        random, experience = self._random, self._experience
        if experience.parted and random.random() < 0.45:
            parent, aims = random.choice(experience.parted)
            return parent, random.choice(aims) if random.random() < 0.7 else None
        if experience.failed and random.random() < 0.2:
            parent, aims = random.choice(experience.failed[-20:])
            return parent, random.choice(aims)
        if experience.aims and random.random() < 0.6:
            aim = random.choice(experience.aims)
            parents = experience.by_line[aim.line]
            # The later ones came nearer.
            return parents[max(random.choices(range(len(parents)), k=2))], aim
        return random.choice(experience.kept) if experience.kept and random.random() < 0.5 else None, None

    def _begin(self) -> None:
        script, random = self._focus.script, self._random
        for name in self._scope.autoloads:
            self._writer.prepare(name)
        if random.random() < 0.7:
            self._writer.steps.append(Step(Action.SEED, "", [random.randrange(1, 1000)]))
        # The game's own start gives the autoloads, and the nodes that code makes, their real state.
        if (scene := self._catalog.main_scene) and random.random() < self._share_of_starts(scene):
            self._writer.steps.append(Step(Action.NEW, scene, [], names=self._scope.free_name("scene")))
        # A neighbour's constants and static functions give the data that the script is used to.
        if self._focus.neighbours and random.random() < 0.25:
            path = random.choice(self._focus.neighbours)
            self._writer.add(
                Step(Action.LOAD, path, [], names=self._scope.name(ObjectKind(path, is_script=True)))
            )
            self._act()
        methods = self._catalog.of(script).methods
        statics = [name for name, each in methods.items() if each.is_static]
        is_static = statics and (len(statics) == len(methods) or self._focus.leading & {*statics})
        if random.random() < (0.8 if is_static else 0.3 if statics else 0.08) or not self._writer.makers(
            script
        ):
            self._writer.add(
                Step(Action.LOAD, script, [], names=self._scope.name(ObjectKind(script, is_script=True)))
            )
            if statics and random.random() < 0.6:
                return
        with suppress(NoValueError):
            self._writer.make(script)

    def _share_of_starts(self, scene: str) -> float:
        key = member_of(Step(Action.NEW, scene, []))
        return 0.0 if self._experience.is_lost(key) else 0.12 * self._experience.soundness(key)

    def _vary(self, parent: Steps, degree: float) -> None:
        """Draws some arguments anew, and puts some steps in between, mostly at the end."""
        random = self._random
        self._scope.reserve(name for step in parent for name in step.given_names)
        for index, step in enumerate(parent, 1):
            share = degree * (0.55 if index == len(parent) else 1.5 / len(parent))
            if step.action in (Action.CALL, Action.SET) and not is_seeding(step) and random.random() < share:
                self._act()
            varied = step
            if step.action in (Action.CALL, Action.SET, Action.SEED) and random.random() < share:
                with suppress(NoValueError):
                    varied = self._redrawn(step)
            for value in varied.args:
                self._values.used(value)
            self._writer.steps.append(varied)
            names = [name for name in step.given_names if self._scope.kind_of(name)]
            self._scope.objects += names
        # The parent was cut before its last objects were watched and seeded.
        for name in filter(self._scope.kind_of, parent[-1].given_names):
            self._writer.prepare(name)

    def _redrawn(self, step: Step) -> Step:
        if is_seeding(step):
            return replace(step, args=[self._random.randrange(1, 1000)])
        if not (step.args and (kind := self._scope.kind_of(step.owner))):
            return step
        offered, position = self._catalog.of(kind.key), self._random.randrange(len(step.args))
        if step.action is Action.SET and step.member in offered.properties:
            parameter = offered.properties[step.member]
        elif step.action is Action.CALL and step.member in offered.methods:
            parameter = offered.methods[step.member].parameters[position]
        else:
            return step
        value = self._writer.argument(parameter, member_of(step), position)
        return replace(step, args=[*step.args[:position], value, *step.args[position + 1 :]])

    def _end(self) -> None:
        """Frames and getters bring out what the calls did to private state."""
        random = self._random
        if self._uses_time and random.random() < 0.6 * self._experience.soundness("frames"):
            self._writer.wait()
        for name in filter(self._scope.is_subject, self._scope.objects[: len(self._scope.autoloads) + 2]):
            getters = [
                member
                for member, method in self._scope.methods(name).items()
                if not method.parameters
                and method.returns.name != "void"
                and self._writer.weight(name, member) > 0.05
            ]
            for member in random.sample(getters, min(len(getters), 3)):
                self._writer.call(name, member)

    def _act(self) -> None:
        random = self._random
        if not self._scope.objects:
            return
        if random.random() < (0.1 if self._uses_time else 0.01) * self._experience.soundness("frames"):
            self._writer.wait()
            return
        if not self._catalog.is_hunt and self._events.write():
            return
        shares = [
            5 if self._scope.is_subject(name) else 0.5 if name in self._scope.autoloads else 1
            for name in self._scope.objects
        ]
        owner = random.choices(self._scope.objects, shares)[0]
        if not (choices := self._choices(owner)) or not any(choices.values()):
            return
        action, member = random.choices(list(choices), list(choices.values()))[0]
        with suppress(NoValueError):
            for _ in range(random.choice((1, 1, 1, 1, 2, 3)) if action is Action.CALL else 1):
                self._writer.use(action, owner, member)
            # Counters, stacks and hit points reach their limits only if a call is made many times.
            if action is Action.CALL and not self._writer.steps[-1].names and random.random() < 0.03:
                self._writer.steps += self._writer.steps[-1:] * random.choice((4, 12))
        for name in filter(self._scope.is_subject, self._scope.objects) if self._invariant else ():
            if self._invariant in self._scope.methods(name):
                self._writer.steps.append(Step(Action.CALL, f"{name}.{self._invariant}", []))

    def _choices(self, owner: str) -> dict[tuple[Action, str], float]:
        offered, is_subject = self._scope.class_of(owner), self._scope.is_subject(owner)
        choices = {
            (Action.CALL, name): self._writer.weight(owner, name) for name in self._scope.methods(owner)
        }
        for name, each in offered.properties.items() if not self._scope.is_script(owner) else ():
            if each.type.of != GENERATOR and not (self._catalog.is_hunt and name not in offered.with_setters):
                is_read = name in self._focus.read
                choices[Action.SET, name] = self._writer.weight(owner, name) * (1 if is_read else 0.25)
            if class_in(each.type):
                choices[Action.GET, name] = 0.3
        if self._catalog.is_hunt and not is_subject:
            return {key: weight for key, weight in choices.items() if key[0] is Action.GET}
        return choices
