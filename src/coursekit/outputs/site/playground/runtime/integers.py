"""Gives the reader's code the 64-bit default integer of a desktop. In Pyodide, NumPy's has 32.

That default is compiled into NumPy, so the cell is rewritten instead: what it hands to NumPy is
widened before the call, and what it gets back after. The default is C's `long`; 32 bits that the
reader asks for are given as C's `int`, so the two are never confused.
"""

import ast
import builtins
import functools
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy._core import arrayprint

_WIDER = {"l": np.int64, "L": np.uint64}
_TYPES: dict[object, type] = {
    **dict.fromkeys((int, "int", "int_", "intp", "long"), np.int64),
    **dict.fromkeys(("uint", "uintp", "ulong"), np.uint64),
    **dict.fromkeys(("int32", "i4"), np.intc),
    **dict.fromkeys(("uint32", "u4"), np.uintc),
}
_NUMPY_VALUES = (np.ndarray, np.generic)
_SEQUENCES = (list, tuple, range)
_INDEXED_BUILDERS = {"r_", "c_", "mgrid", "ogrid"}
_TAKE_A_FUNCTION = {id(f) for f in (map, functools.partial, functools.reduce, itertools.accumulate)}
_DRAW_INTEGERS = {"randint", "integers"}
_TAKE_A_TYPE = {"astype", "view", "dtype", "iinfo"}
_COMBINE_NUMBERS = {"dot", "vdot", "inner", "outer", "kron", "where"}
_ACCUMULATE = {"sum", "prod", "cumsum", "cumprod", "nansum", "nanprod", "trace"}
# The position of an argument that NumPy refuses to narrow by itself.
_NEED_32_BITS = {"reduceat": 1, "binomial": 0}


def widened(value: Any) -> Any:
    if isinstance(value, _NUMPY_VALUES) and value.dtype.char in _WIDER:
        return value.astype(_WIDER[value.dtype.char], copy=False)
    return value


def _all_widened(result: Any) -> Any:
    """Some of NumPy's functions return several arrays."""
    if not isinstance(result, tuple | list):
        return widened(result)
    parts = [widened(part) for part in result]
    return getattr(result, "_make", type(result))(parts)


def _desktop_type(kind: Any) -> Any:
    return _TYPES.get(kind, kind) if kind is int or isinstance(kind, str) else kind


def _numpy_attribute(owner: Any, name: str) -> Any:
    return _TYPES[name] if owner is np else getattr(owner, name)


def _wide_sequence(value: Any) -> Any:
    """A list of Python's integers as NumPy's 64-bit ones. Anything else is left alone."""
    first = value
    while type(first) in _SEQUENCES and first:
        first = first[0]
    if first is value or not isinstance(first, int | np.bool | np.integer):
        return value
    try:
        array = np.array(value)
    except ValueError:  # Rows of several lengths.
        return value
    if array.dtype.char not in _WIDER:
        return value
    return tuple(widened(array)) if type(value) is tuple else widened(array)


def _wide_numbers(operands: list[Any]) -> list[Any]:
    """Python's integers take the type of the other operand, so they need one only if none has."""
    if all(isinstance(x, int) or getattr(x, "dtype", None) == np.bool for x in operands):
        return [widened(np.array(x)) if type(x) is int else x for x in operands]
    return operands


def _call_numpy(function: Any, /, *given: Any, **options: Any) -> Any:
    name, owner = getattr(function, "__name__", ""), getattr(function, "__self__", None)
    is_method = isinstance(owner, _NUMPY_VALUES)
    arguments = [_desktop_type(x) if x is int or name in _TAKE_A_TYPE else x for x in given]
    if "dtype" in options:
        options["dtype"] = _desktop_type(options["dtype"])
    elif not (is_method or name == "shuffle" or any(x is object for x in given)):
        arguments = [_wide_sequence(x) for x in arguments]
        options = {key: _wide_sequence(x) for key, x in options.items()}
        if isinstance(function, np.ufunc) or name in _COMBINE_NUMBERS:
            arguments = _wide_numbers(arguments)
    if name in _ACCUMULATE and len(given) + is_method in (1, 2):
        terms = owner if is_method else arguments[0]
        if isinstance(terms, np.ndarray) and terms.dtype.kind in "iu":
            options.setdefault("dtype", np.int64 if terms.dtype.kind == "i" else np.uint64)
    position = _NEED_32_BITS.get(name, len(given))
    if position < len(given) and isinstance(indices := arguments[position], np.ndarray):
        arguments[position] = indices.astype(np.intp, casting="same_value")
    result = function(*arguments, **options)
    return result if name == "tolist" else _all_widened(result)


def _draw_integers(function: Any, /, *arguments: Any, **options: Any) -> Any:
    """Asked for `int`, as `randint` is by default, these give a lone number as one of Python's."""
    if function.__name__ == "randint" and len(arguments) < 4:
        options.setdefault("dtype", int)
    result = _call_numpy(function, *arguments, **options)
    return int(result) if options.get("dtype") is int and np.ndim(result) == 0 else result


def _call_with_function(function: Any, /, *arguments: Any, **options: Any) -> Any:
    return function(*map(_adapted, arguments), **options)


def _adapted(function: Any) -> Any:
    """What to call in place of `function`: itself, unless it may compute on 32 bits."""
    module = getattr(function, "__module__", None)
    if module == "__main__" or not callable(function):
        return function
    # `sum` counts NumPy's booleans with NumPy's default integer.
    if function is sum:
        return lambda *arguments, **options: widened(sum(*arguments, **options))
    if id(function) in _TAKE_A_FUNCTION:
        return functools.partial(_call_with_function, function)
    module = module or type(getattr(function, "__self__", function)).__module__
    if not module.startswith("numpy"):
        return function
    draws = getattr(function, "__name__", "") in _DRAW_INTEGERS
    return functools.partial(_draw_integers if draws else _call_numpy, function)


def _builtin_name(helper: Callable[..., Any]) -> str:
    return f"__{helper.__name__.strip('_')}__"


def _through(helper: Callable[..., Any], node: ast.expr, *others: ast.expr) -> ast.expr:
    call = ast.Call(ast.Name(_builtin_name(helper), ast.Load()), [node, *others], [])
    return ast.copy_location(call, node)


def _is_float(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return isinstance(node.op, ast.Div) or _is_float(node.left) or _is_float(node.right)
    return isinstance(node, ast.Constant) and isinstance(node.value, float)


class _Rewriter(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        node.func = _through(_adapted, node.func)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        """A boolean array times a Python integer has the default type."""
        self.generic_visit(node)
        return node if _is_float(node) else _through(widened, node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt | list[ast.stmt]:
        self.generic_visit(node)
        if not isinstance(node.target, ast.Name):
            return node
        value = ast.copy_location(ast.Name(node.target.id, ast.Load()), node)
        return [node, ast.copy_location(ast.Assign([node.target], _through(widened, value)), node)]

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        """thalweg's own counts, such as `trace.nfev`, have the default type."""
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            return node
        if node.attr in _TYPES and hasattr(np, node.attr):
            call = _through(_numpy_attribute, node.value, ast.Constant(node.attr))
            return ast.copy_location(call, node)
        return _through(widened, node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        builds = getattr(node.value, "attr", None) in _INDEXED_BUILDERS
        self.generic_visit(node)
        return _through(_all_widened, node) if builds and isinstance(node.ctx, ast.Load) else node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        """`a.dtype == int`."""
        about_a_type = getattr(node.left, "attr", None) == "dtype"
        self.generic_visit(node)
        if about_a_type:
            node.comparators = [_through(_desktop_type, other) for other in node.comparators]
        return node

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.pattern:
        """A pattern cannot hold a call."""
        return node

    def visit_MatchClass(self, node: ast.MatchClass) -> ast.pattern:
        return node

    def visit_MatchMapping(self, node: ast.MatchMapping) -> ast.pattern:
        return node


def with_desktop_integers(tree: ast.Module) -> ast.Module:
    """Rewrites `tree` in place, and keeps its line numbers."""
    for helper in (widened, _all_widened, _adapted, _desktop_type, _numpy_attribute):
        setattr(builtins, _builtin_name(helper), helper)
    # The types that an array's repr does not name.
    vars(arrayprint)["_typelessdata"] = [np.int64, np.float64, np.complex128, np.bool]
    return ast.fix_missing_locations(_Rewriter().visit(tree))
