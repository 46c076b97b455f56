"""Statements, their nesting and their places. The engine confirms that each example is real GDScript."""

import subprocess

import pytest

from gdsource.parser import parse_script

# Each example is the body of `func f(a, b)`, with its shape. A lambda's statements are in angle brackets.
BODIES = [
    ("a = 1; b = 2;", "a = 1|b = 2"),
    ("if a: b = 1; b = 2\nelif(b): pass\nelse:\n\treturn", "if a{b = 1|b = 2}|elif(b){pass}|else{return}"),
    ("for i: int in 3: if a: break\nelse: continue", "for i: int in 3{if a{break}|else{continue}}"),
    ("if a:\n\tif b: pass\nelse: pass", "if a{if b{pass}}|else{pass}"),
    ("if {1: 2}.has(a):\n# odd\n\t\t\t# odder\n\tpass\nb = 1", "if {1: 2}.has(a){pass}|b = 1"),
    ("a = 1 \\\n# why\n\t+ 2\nb = {'k' = 1}", "a = 1 \\ # why + 2|b = {'k' = 1}"),
    ('a = "x\nif y:"\nb = 1', 'a = "x if y:"|b = 1'),
    (
        "match a:\n\t1, 2 when b: pass\n\t{'k': var c}:\n\t\tb = c",
        "match a{1, 2 when b{pass}|{'k': var c}{b = c}}",
    ),
    ("a.call(func(): if b: return, 2)", "a.call(λ, 2)<func(){if b{return}}>"),
    ("a.call(func(): b = 1; b = 2)", "a.call(λ)<func(){b = 1|b = 2}>"),
    ("a = func named(c := 1) -> int:\n\treturn c\nb = 1", "a = λ<func named(c := 1) -> int{return c}>|b = 1"),
    (
        "a.call(func():\n\tmatch b:\n\t\t1, 2: return\n\tpass, func():\n\t\treturn 3)\nb = 1",
        "a.call(λ, λ)<func(){match b{1, 2{return}}|pass}|func(){return 3}>|b = 1",
    ),
    ("a = {\n\t1: func():\n\t\tpass,\n\t2: 3,\n}", "a = { 1: λ, 2: 3, }<func(){pass}>"),
    ("a = func(): return func(): return 1", "a = λ<func(){return λ<func(){return 1}>}>"),
    ("if a.any(func(c): return c): pass", "if a.any(λ)<func(c){return c}>{pass}"),
    ("var set = a.if\nvar remote = set", "var set = a.if|var remote = set"),
    ("@warning_ignore('unused_variable') var c = $%Name", "var c = $%Name"),
]
MEMBERS = [
    ("var x: int = 1:\n\tset(v): x = v\n\tget:\n\t\treturn x", "var x: int = 1{set(v){x = v}|get{return x}}"),
    ("var x:\n\tget: return 1", "var x{get{return 1}}"),
    ("var x: get = g\nfunc g(): return 1", "var x{get = g}|func g(){return 1}"),
    ("static var x: Dictionary[int, int] = {1: 2}", "static var x: Dictionary[int, int] = {1: 2}"),
    ("var x := func(): return 1", "var x := λ<func(){return 1}>"),
    ("@abstract class A:\n\t@abstract func f()\n\tfunc g(): pass", "class A{func f()|func g(){pass}}"),
    ("class A extends Node: var x\nenum {\nB,\nC }", "class A extends Node{var x}|enum { B, C }"),
    ("@export_group('a')\n@export\nvar x = 1", "@export_group('a')|var x = 1"),
]


def in_function(body):
    return "func f(a, b):\n\t" + body.replace("\n", "\n\t")


def shape(statements):
    def one(statement):
        text = statement.text
        for token in statement.tokens:
            text = text.replace(token.text, "λ", 1) if token.kind == "lambda" else text
        lambdas = f"<{shape(statement.lambdas)}>" if statement.lambdas else ""
        return " ".join(text.split()) + lambdas + (f"{{{shape(statement.body)}}}" if statement.body else "")

    return "|".join(map(one, statements))


@pytest.mark.parametrize(
    "as_saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n").replace("\t", "  ")]
)
@pytest.mark.parametrize(
    ("source", "expected"),
    [*MEMBERS, *((in_function(body), f"func f(a, b){{{inner}}}") for body, inner in BODIES)],
)
def test_nesting(source, expected, as_saved):
    assert shape(parse_script(as_saved(source)).body) == expected


def test_the_engine_takes_each_example_with_a_statement_before_each_step(godot, tmp_path):
    sources = [*(source for source, _ in MEMBERS), *(in_function(body) for body, _ in BODIES)]
    for index, source in enumerate(sources):
        (tmp_path / f"plain_{index}.gd").write_text(f"extends Node\n{source}\n")
        for step in reversed([each for each in parse_script(source).walk() if each.is_step]):
            source = f"{source[: step.outer_start]}print(); {source[step.outer_start :]}"
        (tmp_path / f"probed_{index}.gd").write_text(f"extends Node\n{source}\n")
    (tmp_path / "project.godot").write_text("config_version=5\n")
    (tmp_path / "main.gd").write_text(
        "extends SceneTree\nfunc _init():\n"
        f"\tfor i in {len(sources)}:\n"
        "\t\tfor name in ['plain', 'probed']:\n"
        "\t\t\tprint(load('res://%s_%d.gd' % [name, i]).can_instantiate())\n"
        "\tquit()\n"
    )
    command = [godot, "--headless", "--path", tmp_path, "--script", "res://main.gd"]
    run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)
    assert run.stdout.split().count("true") == 2 * len(sources), run.stderr


def test_places_and_steps():
    source = in_function("@warning_ignore('x')\nif a:\n\tpass\nelse:\n\tmatch b:\n\t\t_: pass # end")
    function, *inside = parse_script(source).walk()
    assert [(each.kind, each.line, each.is_step) for each in inside] == [
        ("if", 3, True),
        ("pass", 4, True),
        ("else", 5, False),
        ("match", 6, True),
        ("arm", 7, False),
        ("pass", 7, True),
    ]
    assert source[inside[0].outer_start : inside[0].outer_end] == "@warning_ignore('x')\n\tif a:\n\t\tpass"
    assert source[function.outer_end :] == " # end"


def test_calls_and_conditions():
    source = in_function("if get_tree().quit(1 if a else 2, [b, 3],) and not %Hud.is_up(x[0].y()): pass")
    function, statement, _ = parse_script(source).walk()
    assert function.calls == []
    assert [(call.callee, [*map(statement.text_of, call.arguments)]) for call in statement.calls] == [
        ("get_tree", []),
        ("get_tree().quit", ["1 if a else 2", "[b, 3]"]),
        ("%Hud.is_up", ["x[0].y()"]),
        ("x[0].y", []),
    ]
    assert [*map(statement.text_of, statement.ternary_conditions)] == ["a"]
    assert statement.text_of(statement.condition) == statement.text.removeprefix("if ")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("if not a.b(1, 2) + 3 <= -c[0] and d != e: pass", ["a.b(1, 2) + 3|-c[0]", "d|e"]),
        ("var x: bool = a not in [1, 2] if $A.b > 0 else f(c == d, e)", ["a|[1, 2]", "$A.b|0", "c|d"]),
        ("return f(a < b) == c", ["a|b"]),
        ("match a > b:\n\t\t_: pass", ["a|b"]),
        ("for a in b: pass", []),
        ("return a as int == b or a is B == c or a < b == c", []),
    ],
)
def test_comparisons_are_cut_where_the_engine_would_cut_them(code, expected):
    statement = parse_script(f"func f():\n\t{code}").body[0].body[0]
    assert ["|".join(map(statement.text_of, each)) for each in statement.comparisons] == expected


def test_an_open_bracket_does_not_swallow_the_functions_after_it():
    script = parse_script("func f():\n\tprint(1\n\tvar = = 3\nfunc g():\n\tprint(2)")
    assert shape(script.body) == "func f(){print(1|var = = 3}|func g(){print(2)}"
