"""The errors of scripts and shaders, each at its line in the user's file, without those that only follow."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gdsmoke.checking.answers import Answers, LoggedError
from gdsmoke.checking.dependencies import Dependencies
from gdsmoke.checking.findings import Category, Finding
from gdsource.parser import parse_script
from gdsource.project import Project
from gdsource.resources.embedded import Embedded, builtin_scripts, builtin_shaders
from gdsource.statements import Statement

_STAGES = ("Parse Error: ", "Compile Error: ")
_ONLY_A_DEPENDENT = "Failed to compile depended scripts"
# The engine says these of a script that could not use another.
_ABOUT_ANOTHER = re.compile(
    rf"{_ONLY_A_DEPENDENT}|Could not (?:resolve|preload|parse|load|get|compile)\b"
    r"|Preload file .* has no resource loaders"
)
_OF_SYNTAX = ("Expected ", "Unexpected ", "Unterminated ")
_PREPROCESSOR_FAILED = "Tokenizer: Unknown character #35"


@dataclass(frozen=True)
class Code:
    """A script or a shader, in a file of its own or built into another."""

    file: str
    source: str
    embedded: Embedded | None = None

    @staticmethod
    def at(project: Project, path: str) -> "Code":
        file, _, section = path.partition("::")
        if file.endswith((".tscn", ".tres")):
            document = project.document(file)
            for each in (*builtin_scripts(document), *builtin_shaders(document)):
                if each.section.id == section:
                    return Code(file, each.source, each)
        return Code(file, project.text(file))

    @cached_property
    def statements(self) -> list[Statement]:
        return list(parse_script(self.source).walk())

    def file_line(self, line: int) -> int:
        return self.embedded.file_line(line) if self.embedded else max(line, 1)

    def statements_at(self, line: int) -> list[Statement]:
        return [each for each in self.statements if each.line <= line <= each.line + each.text.count("\n")]


@dataclass(frozen=True)
class ScriptError:
    code: Code
    line: int
    message: str

    @property
    def is_about_another(self) -> bool:
        return bool(_ABOUT_ANOTHER.match(self.message))

    @property
    def finding(self) -> Finding:
        around = [
            outer for each in self.code.statements_at(self.line)[:1] for outer in (each, *each.enclosing)
        ]
        function = next((each.name for each in around if each.kind == "func"), "")
        return Finding(
            self.code.file, self.code.file_line(self.line), Category.COMPILE_ERROR, self.message, function
        )


def script_errors(project: Project, answers: Answers) -> dict[str, list[ScriptError]]:
    """Gives the errors by the file that holds them, which need not be the one that was being loaded."""
    codes: dict[str, Code] = {}
    errors: dict[str, list[ScriptError]] = {}
    for error in answers.script_errors:
        if error.text.startswith(_STAGES) and error.path.startswith("res://"):
            code = codes[error.path] = codes.get(error.path) or Code.at(project, error.path)
            errors.setdefault(code.file, []).append(
                ScriptError(code, error.line, error.text.partition(": ")[2])
            )
    return errors


def spoils_names(errors: list[ScriptError]) -> bool:
    """Says whether other scripts may misread this one. They do not if only its last step failed."""
    return any(not error.message.startswith(_ONLY_A_DEPENDENT) for error in errors)


def own_errors(errors: list[ScriptError], damaged: set[str], dependencies: Dependencies) -> list[ScriptError]:
    """Leaves out each error in a statement that uses a damaged file, or a name that stems from one."""
    following = {
        code: _following(code, errors, damaged, dependencies) for code in {error.code for error in errors}
    }
    return [
        error
        for error in errors
        if not error.is_about_another
        and (
            error.message.startswith(_OF_SYNTAX)
            or following[error.code].isdisjoint(error.code.statements_at(error.line))
        )
    ]


def _following(
    code: Code, errors: list[ScriptError], damaged: set[str], dependencies: Dependencies
) -> set[Statement]:
    lines = [error.line for error in errors if error.code == code and error.is_about_another]
    found = {statement for line in lines for statement in code.statements_at(line)}
    found |= {
        each
        for each in code.statements
        if any(
            path in damaged and path != code.file for path in dependencies.named_in(each.tokens, code.file)
        )
    }
    if any(statement.kind == "extends" for statement in found):
        return set(code.statements)
    newly = found
    while names := {statement.name for statement in newly} - {""}:
        newly = {
            each
            for each in code.statements
            if each not in found and any(token.text in names for token in each.tokens)
        }
        found = found | newly
    return found


def shader_findings(project: Project, answers: Answers) -> Iterator[Finding]:
    for question, answer in answers.given.items():
        if question.kind == "shader" and (error := _first_shader_error(answer.errors)):
            is_included = error.path.startswith("res://")
            code = Code.at(project, error.path if is_included else question.subject)
            line = code.file_line(error.line if error.label == "SHADER ERROR" else 1)
            yield Finding(code.file, line, Category.SHADER_ERROR, _in_plain_words(error.text))


def _first_shader_error(errors: list[LoggedError]) -> LoggedError | None:
    return min(
        (error for error in errors if "shader" in f"{error.label} {error.text}".lower()),
        key=lambda error: error.label != "SHADER ERROR",
        default=None,
    )


def _in_plain_words(message: str) -> str:
    if message.startswith(_PREPROCESSOR_FAILED):
        return "this directive or a later one fails, as an #include of a missing file does"
    if message.startswith("Shader type  "):
        return "it does not begin with a shader_type"
    return message.replace("not supported in Dummy renderer", "is unknown")
