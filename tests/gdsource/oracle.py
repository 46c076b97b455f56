"""The same facts about a script from gdtoolkit's tree and from ours, so that the two can be compared."""

from gdtoolkit.parser import parser
from lark import Tree

from gdsource.expressions import find_calls, split
from gdsource.parser import parse_script

RULES = {
    "class_name": "classname_stmt classname_extends_stmt",
    "class": "class_def",
    "func": "func_def abstract_func_def",
    "lambda": "lambda",
    "accessor": "property_custom_setter property_custom_getter",
    "var": "class_var_stmt func_var_stmt",
    "if": "if_branch",
    "elif": "elif_branch",
    "else": "else_branch",
    "for": "for_stmt for_stmt_typed",
    "arm": "match_branch guarded_match_branch",
    "expression": "expr_stmt docstr_stmt",
} | {
    kind: f"{kind}_stmt"
    for kind in (
        "const",
        "signal",
        "enum",
        "while",
        "match",
        "return",
        "pass",
        "break",
        "continue",
        "breakpoint",
    )
}
KINDS = {rule: kind for kind, rules in RULES.items() for rule in rules.split()}


def facts_of_gdtoolkit(source):
    """Give each statement's kind, start and depth, each call's end, and where each ternary's `if` is."""
    facts = set()
    waiting = [(parser.parse(source, gather_metadata=True), 0)]
    while waiting:
        tree, depth = waiting.pop()
        if kind := KINDS.get(tree.data):
            facts.add((kind, tree.meta.start_pos, tree.meta.line, depth))
        elif tree.data in ("standalone_call", "getattr_call"):
            facts.add(
                ("call", tree.meta.end_pos, len([each for each in tree.children[1:] if _is_argument(each)]))
            )
        elif tree.data.endswith("test_expr"):
            facts.add(("ternary", tree.children[1].start_pos))
        # gdtoolkit makes a variable's accessors its siblings.
        depth += bool(kind) or tree.data == "property_body_def"
        waiting += [(child, depth) for child in tree.children if isinstance(child, Tree)]
    return facts


def our_facts(source):
    facts = set()
    for statement in parse_script(source).walk():
        first = statement.tokens[statement.is_static]
        is_delegate = statement.kind == "accessor" and not statement.body
        if statement.kind in RULES and not is_delegate:
            facts.add((statement.kind, first.start, first.line, len(statement.enclosing) - 1))
        # To gdtoolkit a constructor in a pattern is no call, so arms are compared by their guards alone.
        if statement.kind == "arm":
            calls = [call for guard in split(statement.tokens, "when")[1:] for call in find_calls(guard)]
            facts |= {("call", call.end, len(call.arguments)) for call in calls}
        elif statement.kind != "annotation":
            facts |= {("call", call.end, len(call.arguments)) for call in statement.calls}
        for condition in statement.ternary_conditions:
            facts.add(("ternary", statement.tokens[statement.tokens.index(condition[0]) - 1].start))
        for piece in (piece for annotation in statement.annotations for piece in annotation.arguments):
            facts |= {("call", call.end, len(call.arguments)) for call in find_calls(piece)}
    return facts


def _is_argument(child):
    return not isinstance(child, Tree) or child.data != "trailing_comma"
