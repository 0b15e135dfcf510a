"""What a piece of code does with global names, read from its syntax tree."""

import ast
import builtins
import sys
from dataclasses import dataclass, field

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_AVAILABLE = {"numpy", "thalweg", *sys.stdlib_module_names}
_LEAVE_ARGUMENTS_ALONE = {"np", *vars(builtins)} - {"next", "setattr"}


@dataclass
class Names:
    read: set[str] = field(default_factory=set)  # Before the code binds them itself.
    bound: set[str] = field(default_factory=set)
    maybe_bound: set[str] = field(default_factory=set)
    changed: set[str] = field(default_factory=set)  # Perhaps modified in place.
    configured: set[str] = field(default_factory=set)  # As by np.set_printoptions(…).
    imports: dict[str, str] = field(default_factory=dict)  # The statement that binds each name.
    functions: set[str] = field(default_factory=set)
    late: dict[str, set[str]] = field(default_factory=dict)  # What a name reads when called.
    made_from: dict[str, set[str]] = field(default_factory=dict)  # Names of earlier cells.
    aliases: list[set[str]] = field(default_factory=list)  # Names that may share an object.
    missing: set[str] = field(default_factory=set)  # Packages that the browser does not have.


def _root(node: ast.AST) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Starred):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _alias_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _missing(node: ast.Import | ast.ImportFrom) -> set[str]:
    prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
    paths = [f"{prefix}{alias.name}".split(".") for alias in node.names]
    packages = {"matplotlib" if path[:2] == ["thalweg", "plot"] else path[0] for path in paths}
    return packages - _AVAILABLE


class _Scope:
    """Follows one scope in the order in which Python evaluates it."""

    def __init__(self) -> None:
        self.read: set[str] = set()
        self.bound: set[str] = set()
        self.stored: set[str] = set()
        self.declared: set[str] = set()
        self.late: set[str] = set()

    def bind(self, name: str) -> None:
        self.bound.add(name)
        self.stored.add(name)

    def visit(self, *children: ast.AST | None) -> None:
        for node in filter(None, children):
            self._visit(node)

    def _visit(self, node: ast.AST) -> None:
        match node:
            case ast.Name(id=name, ctx=ast.Store()):
                self.bind(name)
            case ast.Name(id=name):
                self.read |= {name} - self.bound
            case ast.alias():
                self.bind(_alias_name(node))
            case ast.Global():
                self.declared.update(node.names)
            case ast.Assign():
                self.visit(node.value, *node.targets)
            case ast.AugAssign():
                self.read |= _root(node.target) - self.bound
                self.visit(node.value, node.target)
            case ast.AnnAssign() | ast.NamedExpr():
                self.visit(node.value, node.target, getattr(node, "annotation", None))
            case ast.For():
                self.visit(node.iter, node.target, *node.body, *node.orelse)
            case ast.If():
                self.visit(node.test)
                before = set(self.bound)
                self.visit(*node.body)
                first, self.bound = self.bound, before
                self.visit(*node.orelse)
                self.bound &= first
            case ast.ExceptHandler(name=str(name)):
                self.bind(name)
                self.visit(node.type, *node.body)
            case _ if isinstance(node, (*_FUNCTIONS, ast.ClassDef, *_COMPREHENSIONS)):
                self._nested(node)
            case _:
                self.visit(*ast.iter_child_nodes(node))

    def _nested(self, node: ast.AST) -> None:
        inner = _Scope()
        if isinstance(node, _COMPREHENSIONS):
            for loop in node.generators:
                inner.visit(loop.iter, loop.target, *loop.ifs)
        if isinstance(node, _FUNCTIONS):
            self.visit(node.args, getattr(node, "returns", None))
            self.visit(*getattr(node, "decorator_list", []))
            inner.visit(*(node.body if isinstance(node.body, list) else [node.body]))
            parameters = {arg.arg for arg in ast.walk(node.args) if isinstance(arg, ast.arg)}
            self.late |= (inner.read | inner.late) - inner.stored - parameters | inner.declared
        else:
            inner.visit(*ast.iter_child_nodes(node))
            self.read |= inner.read - self.bound
            self.late |= inner.late - (set() if isinstance(node, ast.ClassDef) else inner.stored)
        if isinstance(node, _DEFINITIONS):
            self.bind(node.name)


def _note_effects(tree: ast.Module, names: Names) -> None:
    for node in ast.walk(tree):
        match node:
            case ast.Import() | ast.ImportFrom():
                names.missing |= _missing(node)
            case ast.Attribute(ctx=ast.Store()):
                names.configured |= _root(node)
            case ast.Subscript(ctx=ast.Store() | ast.Del()):
                names.changed |= _root(node)
            case ast.Global():
                names.changed.update(node.names)
            case ast.AugAssign():
                names.changed |= _root(node.target)
            case ast.Assign() if _root(node.value):
                names.aliases.append(_root(node.value).union(*map(_root, node.targets)))
            case ast.Call():
                if isinstance(node.func, ast.Attribute):
                    names.changed |= _root(node.func)
                    if node.func.attr.startswith(("set", "seed")):
                        names.configured |= _root(node.func)
                if not _root(node.func) & _LEAVE_ARGUMENTS_ALONE:
                    for argument in [*node.args, *(keyword.value for keyword in node.keywords)]:
                        names.changed |= _root(argument)


def analyse(source: str) -> Names:
    """Raises SyntaxError, as `ast.parse` does."""
    tree, names = ast.parse(source), Names()
    defined = {node.name for node in tree.body if isinstance(node, _DEFINITIONS)}
    for statement in tree.body:
        scope = _Scope()
        scope.visit(statement)
        names.read |= (scope.read | scope.late - defined - scope.bound) - names.bound
        late = scope.late.union(*(names.late.get(name, ()) for name in scope.read))
        made_from = (scope.read - names.bound).union(
            *(names.made_from.get(name, ()) for name in scope.read)
        )
        names.bound |= scope.bound
        names.maybe_bound |= scope.stored
        names.functions -= scope.stored
        for name in scope.stored:
            names.late[name], names.made_from[name] = late, made_from
            names.imports.pop(name, None)
        if isinstance(statement, _DEFINITIONS):
            names.functions.add(statement.name)
        elif isinstance(statement, ast.Import | ast.ImportFrom):
            origin = f"from {statement.module} " if isinstance(statement, ast.ImportFrom) else ""
            for alias in statement.names:
                names.imports[_alias_name(alias)] = f"{origin}import {ast.unparse(alias)}"
    names.maybe_bound -= names.bound
    _note_effects(tree, names)
    return names
