"""The Node that references get, fuzzed against the engine's."""

from tests.support.harness import gdsmoke, why
from tests.support.projects import write, write_manifest, write_project

GAME = """
extends Node
func create(_name: String, _root: String) -> Object: return get_script().new()
func make() -> Node: return get_script().new()
func discard(node: Node) -> void: node.free()
func members(group: String) -> Array: return get_tree().get_nodes_in_group(group)
"""
REFERENCE = """
from gdsmoke.script import Generator, Node, main

class Part(Node):
    def create(self, name, root): return Part()
    def make(self): return Part()
    def discard(self, node): node.free()
    def members(self, group): return self.get_tree().get_nodes_in_group(group)

def play(case):
    random, top = case.random, case.object("top")
    nodes = [top.make() for _ in range(4)]
    for _ in range(20):
        node, move, group = random.choice(nodes), random.randrange(12), random.choice("ab")
        parent = node.get_parent()
        if move < 5:
            if parent:
                parent.remove_child(node)
            if move:
                random.choice([top, *nodes[: nodes.index(node)]]).add_child(node)
        elif move < 8:
            node.add_to_group(group)
        elif move == 8:
            node.remove_from_group(group)
        elif move == 9:
            node.queue_free()
        elif move == 10:
            case.frames(1)
        else:
            top.discard(node)
        if not (nodes := [each for each in nodes if case.is_alive(each)]):
            return
        node = random.choice(nodes)
        node.get_children(), node.get_child_count(), node.is_inside_tree()
        node.is_in_group(group), node.is_queued_for_deletion(), top.members(group)

main({"play": Generator(play)}, Part)
"""


def test_children_groups_and_freeing_agree_with_the_engine(godot, tmp_path):
    write_project(tmp_path / "game", {"part.gd": GAME})
    write(tmp_path / "reference.py", REFERENCE)
    targets = {
        "reference": {"command": ["{python}", "reference.py"]},
        "godot": {"project": "game", "adapter": "res://part.gd", "import": False},
    }
    row = {"name": "tree", "args": ["--suite=play"], "fuzz": 10_000}
    result = gdsmoke("run", write_manifest(tmp_path, targets, [row])).only
    # The budget also counts the reads and the frames.
    assert (result.outcome, result.compared_calls > 7000) == ("passed", True), why(result)
