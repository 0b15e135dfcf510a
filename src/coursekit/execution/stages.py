"""Tells which of coursekit's own code acts at which stage of a build, from that code itself.

Everything counts as reading pages, except in outputs/ and checks/. There, a definition acts at a
stage if one of that stage's Sphinx hooks names it, directly or not. A hook that is not listed here
counts as reading: forgetting one costs time, never freshness.
"""

import ast
import importlib.util
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sphinx.application import Sphinx

from coursekit.digests import files_digest, text_digest

_LATE_PACKAGES = ("outputs", "checks")
_LATE_IMPORT = re.compile(rf"^\s*(from|import) .*\b({'|'.join(_LATE_PACKAGES)})\b", re.MULTILINE)
# They shape what every builder writes, the PDFs' included.
_WRITING_HOOKS = {
    "add_builder",
    "add_node",
    "add_post_transform",
    "doctree-resolved",
    "missing-reference",
    "set_translator",
}
# They serve the site alone, or run at each build whatever has changed.
_OTHER_HOOKS = {
    "add_config_value",
    "add_css_file",
    "add_html_math_renderer",
    "add_html_theme",
    "add_js_file",
    "build-finished",
    "builder-inited",
    "config-inited",
    "env-get-updated",
    "html-collect-pages",
    "html-page-context",
    "write-started",
}
_METHODS = {name for name in dir(Sphinx) if name.startswith(("add_", "set_", "connect"))}
_ANY_NAME = "*"


@dataclass(frozen=True)
class CodeDigests:
    reading: str
    writing: str
    site: str


class _Module:
    def __init__(self, name: str, file: Path) -> None:
        self.name = name
        self.tree = ast.parse(file.read_bytes(), file)
        package = name if file.stem == "__init__" else name.rpartition(".")[0]
        self.imports: dict[str, str] = {}
        self.hooks: list[tuple[str, ast.Call]] = []
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    top = alias.name.partition(".")[0]
                    self.imports[alias.asname or top] = alias.name if alias.asname else top
            elif isinstance(node, ast.ImportFrom):
                origin = importlib.util.resolve_name(
                    "." * node.level + (node.module or ""), package
                )
                self.imports |= {a.asname or a.name: f"{origin}.{a.name}" for a in node.names}
            elif isinstance(node, ast.Call) and (hook := _hook(node)):
                self.hooks.append((hook, node))
        self.statements: dict[str, list[ast.stmt]] = defaultdict(list)
        for statement in self.tree.body:
            for defined in _defined(statement):
                self.statements[defined].append(statement)

    def names_in(self, code: ast.AST) -> Iterator[str]:
        """In full, as coursekit.paths.ROOT.name."""
        inner = {node.value for node in ast.walk(code) if isinstance(node, ast.Attribute)}
        for node in ast.walk(code):
            if node in inner:
                continue
            attributes = ""
            while isinstance(node, ast.Attribute):
                attributes = f".{node.attr}{attributes}"
                node = node.value
            if isinstance(node, ast.Name):
                yield self.imports.get(node.id, f"{self.name}.{node.id}") + attributes


def _hook(call: ast.Call) -> str | None:
    """The event, or else the method, through which a call hands something to Sphinx."""
    if not isinstance(call.func, ast.Attribute) or call.func.attr not in _METHODS:
        return None
    if call.func.attr == "connect" and call.args and isinstance(call.args[0], ast.Constant):
        return str(call.args[0].value)
    return call.func.attr


def _defined(statement: ast.stmt) -> list[str]:
    """A statement that is no plain definition may affect any name of its module."""
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return [name]
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return [name]
        case ast.Import() | ast.ImportFrom() | ast.Expr(value=ast.Constant()):
            return []
    return [_ANY_NAME]


def _reached(modules: dict[str, _Module], roots: list[tuple[_Module, ast.AST]]) -> str:
    """A digest of the roots, and of the definitions that they name, directly or not."""
    code = {node: module for module, node in roots}
    waiting = [name for module, node in roots for name in module.names_in(node)]
    names: set[str] = set()
    while waiting:
        name = waiting.pop()
        if name in names:
            continue
        names.add(name)
        owner, rest = name, list[str]()
        while owner and owner not in modules:
            owner, _, last = owner.rpartition(".")
            rest.insert(0, last)
        if not owner:
            continue
        module = modules[owner]
        if rest and rest[0] in module.imports:
            waiting.append(".".join([module.imports[rest[0]], *rest[1:]]))
        for defined in (rest[0], _ANY_NAME) if rest else list(module.statements):
            for statement in module.statements[defined]:
                if statement not in code:
                    code[statement] = module
                    waiting += module.names_in(statement)
    dumps = (f"{module.name} {ast.dump(node)}" for node, module in code.items())
    return text_digest(repr((sorted(names), sorted(dumps))))


def source_files(package: Path) -> list[Path]:
    """Without documentation, caches, or what editors leave behind."""
    return [
        file
        for file in sorted(package.rglob("[!.#]*.*"))
        if file.is_file()
        and "__pycache__" not in file.parts
        and not file.name.endswith((".md", "~"))
    ]


def code_digests(package: Path) -> CodeDigests:
    modules: dict[str, _Module] = {}
    early_files, late_files = [], []
    reading: list[tuple[_Module, ast.AST]] = []
    writing: list[tuple[_Module, ast.AST]] = []
    for file in source_files(package):
        parts = file.relative_to(package).with_suffix("").parts
        name = ".".join([package.name, *parts]).removesuffix(".__init__")
        if parts[0] not in _LATE_PACKAGES:
            early_files.append(file)
            # Parsing is slow, and only serves to find what it takes from the late packages.
            if file.suffix == ".py" and _LATE_IMPORT.search(file.read_text(encoding="utf-8")):
                early = _Module(name, file)
                reading.append((early, early.tree))
            continue
        if file.suffix != ".py":
            continue
        module = modules[name] = _Module(name, file)
        late_files.append(file)
        for hook, call in module.hooks:
            if hook not in _OTHER_HOOKS:
                (writing if hook in _WRITING_HOOKS else reading).append((module, call))
    return CodeDigests(
        reading=text_digest(files_digest(*early_files) + _reached(modules, reading)),
        writing=_reached(modules, writing),
        site=files_digest(*late_files),
    )
