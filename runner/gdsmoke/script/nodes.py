"""A reference gets this much of the scene tree: children, groups, frames and freeing."""

from collections.abc import Iterator
from typing import Any
from weakref import WeakValueDictionary

# A queued node is freed even outside a tree, so no tree can hold the queue. The keys are ids.
_queued: "WeakValueDictionary[int, Node]" = WeakValueDictionary()


class Node:
    """Override `_ready`, `_process` and `_physics_process` as in GDScript. There is no `__init__` to call."""

    # The prefix keeps these apart from the attributes of subclasses.
    _node_parent: "Node | None" = None
    _node_children: tuple["Node", ...] = ()
    _node_groups: frozenset[str] = frozenset()
    _node_tree: "SceneTree | None" = None
    _node_is_ready = False
    _node_is_queued = False
    _node_is_freed = False

    def _ready(self) -> None:
        pass

    def _process(self, delta: float) -> None:
        pass

    def _physics_process(self, delta: float) -> None:
        pass

    def add_child(self, child: "Node") -> None:
        if child._node_parent is not None:
            raise ValueError(f"the {type(child).__name__} already has a parent")
        child._node_parent = self
        self._node_children += (child,)
        if self._node_tree:
            _set_tree(child, self._node_tree)
            _make_ready(child)

    def remove_child(self, child: "Node") -> None:
        if child._node_parent is not self:
            raise ValueError(f"the {type(child).__name__} is no child of this node")
        self._node_children = tuple(each for each in self._node_children if each is not child)
        child._node_parent = None
        _set_tree(child, None)

    def get_parent(self) -> Any:
        return self._node_parent

    def get_children(self) -> list[Any]:
        return list(self._node_children)

    def get_child_count(self) -> int:
        return len(self._node_children)

    def is_inside_tree(self) -> bool:
        return self._node_tree is not None

    def get_tree(self) -> "SceneTree":
        if self._node_tree is None:
            raise ValueError(f"the {type(self).__name__} is not in the tree")
        return self._node_tree

    def add_to_group(self, group: str) -> None:
        self._node_groups |= {group}

    def remove_from_group(self, group: str) -> None:
        self._node_groups -= {group}

    def is_in_group(self, group: str) -> bool:
        return group in self._node_groups

    def queue_free(self) -> None:
        self._node_is_queued = True
        _queued[id(self)] = self

    def is_queued_for_deletion(self) -> bool:
        return self._node_is_queued

    def free(self) -> None:
        if self._node_parent is not None:
            self._node_parent.remove_child(self)
        for node in _with_descendants(self):
            node._node_is_freed = True


class SceneTree:
    """Each case has a tree of its own."""

    def __init__(self, ticks_per_second: int) -> None:
        self.root = Node()
        self.root._node_tree = self
        self._delta = 1 / ticks_per_second

    def get_nodes_in_group(self, group: str) -> list[Any]:
        return [node for node in _with_descendants(self.root) if group in node._node_groups]

    def advance(self, frames: int = 1) -> None:
        """Lets frames pass. A step of a case runs just before `_process`, so that comes first."""
        for _ in range(frames):
            for callback in ("_process", "_physics_process"):
                for node in list(_with_descendants(self.root)):
                    if node._node_tree:
                        getattr(node, callback)(self._delta)
                while _queued:
                    _queued.popitem()[1].free()


def is_instance_valid(value: object) -> bool:
    return value is not None and not (isinstance(value, Node) and value._node_is_freed)


def _with_descendants(node: Node) -> Iterator[Node]:
    yield node
    for child in node._node_children:
        yield from _with_descendants(child)


def _set_tree(top: Node, tree: SceneTree | None) -> None:
    for node in _with_descendants(top):
        node._node_tree = tree


def _make_ready(node: Node) -> None:
    for child in node._node_children:
        _make_ready(child)
    if not node._node_is_ready:
        node._node_is_ready = True
        node._ready()
