"""Guards the code that could reach programs, the network or files elsewhere, or that quits.

The guards are written into the private copy, so they hold however the code is reached: through a signal, a
method's name in a string, or an autoload's start. A guarded statement logs an error in place of running.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gdsmoke.probes.scripts import Insertion, ParsedScript, decode, edit_scripts
from gdsource.statements import Statement
from gdsource.tokens import Token

QUITS = "quits the game"
LEFT_OUT = re.compile(r"gdsmoke left out (?P<place>res://.*:\d+), which (?P<reason>[a-z ]+)")

_PROGRAMS, _NETWORK = "could reach programs", "could reach the network"
_FILES, _CODE = "could reach files elsewhere", "could run any code"
_OF_OS = re.compile(
    r"execute\w*|create_process|create_instance|shell_\w+|open_with_program|kill|set_restart_on_exit"
    r"|move_to_trash|call\w*"
)
# No other class of the engine has members of these names.
_BY_NAME = {
    **dict.fromkeys(("connect_to_host", "connect_to_url", "create_server", "create_client"), _NETWORK),
    **dict.fromkeys(("create_host", "create_host_bound", "set_dest_address", "request_raw"), _NETWORK),
    **dict.fromkeys(("resolve_hostname", "resolve_hostname_addresses", "create_offer"), _NETWORK),
    **dict.fromkeys(("resolve_hostname_queue_item", "add_port_mapping"), _NETWORK),
    **dict.fromkeys(("source_code", "set_source_code", "get_singleton", "load_extension"), _CODE),
    "load_resource_pack": _CODE,
    "create_link": _FILES,
    "change_dir": _FILES,
}
# Games use these names too, so they count only in a project that names such a class.
_BY_CLASS = {
    "request": re.compile("HTTPRequest|HTTPClient"),
    "listen": re.compile("TCPServer|UDPServer|UDSServer"),
    "discover": re.compile("UPNP"),
}
_SOCKETS = re.compile("PacketPeerUDP|StreamPeerTCP|StreamPeerUDS")
_FILE_CLASSES = ("FileAccess", "DirAccess")
_OF_FILE_CLASSES = re.compile(
    r"open(_compressed|_encrypted\w*)?|\w+_absolute|set_\w+_(attribute|permissions)"
)
_WITH_TWO_PATHS = ("copy", "rename", "copy_absolute", "rename_absolute")
_MAYBE_WITH_PATH = re.compile(
    r"save(_(png|jpg|webp|exr|dds|to_wav|encrypted\w*|custom))?|open|pck_start|write_to_filesystem"
    r"|copy|rename|remove|make_dir(_recursive)?"
)
_WORTH_PARSING = re.compile(
    rf"\bOS\b(?!\.(get|has|is)_)|{_SOCKETS.pattern}|Access\b|\.\s*({_MAYBE_WITH_PATH.pattern})\b"
    rf"|\b(quit|{'|'.join([*_BY_NAME, *_BY_CLASS])})\b"
)


class Guarded(NamedTuple):
    place: str
    member: str
    reason: str


class Guards:
    """Guards the files of one project."""

    def __init__(self, texts: list[str], *, allow_unsafe: bool) -> None:
        self.statements: list[Guarded] = []
        self._allow_unsafe = allow_unsafe
        self._declares_quit = any("func quit(" in text for text in texts)
        self._names = _BY_NAME | {
            name: _NETWORK for name, classes in _BY_CLASS.items() if any(map(classes.search, texts))
        }

    def add_to(self, name: str, content: bytes) -> bytes:
        if not _WORTH_PARSING.search(decode(content)):
            return content
        return edit_scripts(name, content, lambda script: self._insertions(name, script))

    def _insertions(self, name: str, script: ParsedScript) -> Iterator[Insertion]:
        names = self._names | ({"bind": _NETWORK} if _SOCKETS.search(script.root.source) else {})
        own = {each.name for each in script.root.walk() if each.kind in ("func", "var")}
        for statement in script.root.walk():
            place = re.sub(r'["\\]', "_", f"res://{name}:{script.file_line(statement.line)}")
            if found := self._first_unsafe(statement, names, own):
                outermost = [statement, *statement.enclosing][-2]
                self.statements.append(Guarded(place, outermost.name, found[1]))
                yield _refusal(statement, found[0], f"gdsmoke left out {place}, which {found[1]}")
            if not self._allow_unsafe:
                yield from _path_checks(statement, place)

    def _first_unsafe(
        self, statement: Statement, names: dict[str, str], own: set[str]
    ) -> tuple[Token, str] | None:
        texts = ["", *(token.text for token in statement.tokens), "", ""]
        for index, token in enumerate(statement.tokens):
            before, word, after, member = texts[index : index + 4]
            is_engines = before == "." or (word not in own and (after == "(" or word == "source_code"))
            if word == "quit" and before == "." and self._is_trees_quit("".join(texts[:index]), after):
                return token, QUITS
            if self._allow_unsafe or token.kind != "name":
                continue
            if word == "OS" and before != "." and (after != "." or _OF_OS.fullmatch(member)):
                return token, _FILES if member == "move_to_trash" else _PROGRAMS
            if word in names and is_engines:
                return token, names[word]
        return None

    def _is_trees_quit(self, receiver: str, after: str) -> bool:
        is_tree = receiver.lower().endswith(("tree()", "tree", "main_loop()"))
        return is_tree or (after == "(" and not self._declares_quit)


def _refusal(statement: Statement, token: Token, message: str) -> Insertion:
    function = statement.function
    steps = [statement] if statement.is_step else function.walk() if function else []
    if step := next((each for each in steps if each.is_step), None):
        return Insertion(step.outer_start, f'assert(GdsmokeGuard.allows(), "{message}"); ')
    # An initial or default value has no statement before it.
    signs = [each.end for each in statement.tokens if each.text in ("=", ":=") and each.start < token.start]
    return Insertion(signs[-1] if signs else token.start, " null if true else ")


def _path_checks(statement: Statement, place: str) -> Iterator[Insertion]:
    for call in statement.calls:
        method, receiver = call.name.text, call.callee.rpartition(".")[0]
        if receiver in _FILE_CLASSES and _OF_FILE_CLASSES.fullmatch(method):
            check = "path"
        elif receiver and _MAYBE_WITH_PATH.fullmatch(method):
            check = "maybe_path"
        else:
            continue
        has_two = method in _WITH_TWO_PATHS or method == "write_to_filesystem" or receiver == "ResourceSaver"
        for argument in call.arguments[: 1 + has_two]:
            # A literal array takes its type from the parameter, and would lose it in the check.
            if (
                len(argument) == 1
                or argument[0].text not in ("[", "{")
                or argument[-1].text not in ("]", "}")
            ):
                yield Insertion(argument[0].start, f"GdsmokeGuard.{check}(")
                yield Insertion(argument[-1].end, f', "{place}")')
