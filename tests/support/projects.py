"""Tiny Godot projects and misbehaving commands, with manifests for them."""

import json
import textwrap

import psutil


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def write_manifest(folder, targets, rows, defaults=None):
    tables = [("[defaults]", defaults or {})]
    tables += [(f"[targets.{name}]", keys) for name, keys in targets.items()]
    tables += [("[[smoke]]", row) for row in rows]
    text = "\n".join(
        "\n".join([head, *(f"{key} = {toml(value)}" for key, value in keys.items())]) for head, keys in tables
    )
    return write(folder / "manifest.toml", text + "\n")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def write_project(folder, files, settings=""):
    write(folder / "project.godot", f"config_version=5\n[application]\n{settings}\n")
    for name, text in files.items():
        write(folder / name, text)
    return folder


def class_cache(name, base, path):
    """What the import would write for one global class."""
    entry = f'"base": &"{base}", "class": &"{name}", "path": "{path}", "language": &"GDScript"'
    return f'list=[{{{entry}, "icon": "", "is_abstract": false, "is_tool": false}}]'


def script(body, rest=""):
    """A SceneTree script with this `_initialize`."""
    body = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    return f"extends SceneTree\nfunc _initialize():\n{body}\n{textwrap.dedent(rest)}\n"


PYTHON = {"fake": {"command": ["{python}", "-c"]}}


def fake(name, code, **keys):
    """A row for the PYTHON target that runs this code."""
    return {
        "name": name,
        "args": ["import os, sys, time\n" + textwrap.dedent(code), *keys.pop("args", [])],
        **keys,
    }


def is_running(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
