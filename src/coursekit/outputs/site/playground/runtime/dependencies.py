"""Which earlier cells a cell needs. The build asks it of the page, the browser of the edits."""

from dataclasses import dataclass, field

from .names import Names, analyse


@dataclass(frozen=True)
class Cell:
    source: str
    original: str
    in_solution: bool = False


@dataclass(frozen=True)
class Step:
    """Code to replay. An optional step defines nothing needed, but may modify something that is."""

    cell: int
    source: str
    optional: bool = False


@dataclass
class _Needs:
    cells: set[int] = field(default_factory=set)
    imports: set[tuple[int, str]] = field(default_factory=set)
    modifiers: set[int] = field(default_factory=set)


def _names(cell: Cell) -> Names:
    """A cell that does not parse still stands for its names, so its error is the one reported."""
    for source in (cell.source, cell.original):
        try:
            return analyse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return Names()


class Page:
    def __init__(self, cells: list[Cell]) -> None:
        self.cells = cells
        self.names = [_names(cell) for cell in cells]
        self._changes: list[set[str]] = []
        self._late: list[dict[str, set[str]]] = []
        self._needs: list[_Needs] = []
        for index in range(len(cells)):
            self._add(index)

    def _is_model_answer(self, index: int, user: int) -> bool:
        """A worked solution's functions must not replace those that the reader wrote."""
        is_apart = self.cells[index].in_solution and not self.cells[user].in_solution
        return is_apart and bool(self.names[index].functions)

    def _definition(self, name: str, user: int) -> int | None:
        earlier = [index for index in range(user) if name in self.names[index].bound]
        own = [index for index in earlier if not self._is_model_answer(index, user)]
        return max(own or earlier, default=None)

    def _add(self, index: int) -> None:
        own, needs = self.names[index], _Needs()
        changes = own.changed | own.maybe_bound
        pending, seen = list(own.read), set(own.read)
        while pending:
            name = pending.pop()
            home = self._definition(name, index)
            if home is None:
                needs.cells |= {i for i in range(index) if name in self.names[i].maybe_bound}
                needs.imports |= self._star_imports(index)
                continue
            there = self.names[home]
            if name in there.imports:
                needs.imports.add((home, there.imports[name]))
            else:
                needs.cells.add(home)
            is_data = name not in there.imports and name not in there.functions
            for other in range(0 if name in there.imports else home + 1, index):
                if name in self.names[other].configured or (
                    is_data and name in self._changes[other]
                ):
                    needs.modifiers.add(other)
            # A function reads its globals when it is called, so they are looked up from here.
            late = self._late[home][name]
            changes |= late
            pending += late - seen
            seen |= late
        needs.modifiers = {i for i in needs.modifiers if not self._is_model_answer(i, index)}
        self._changes.append(self._with_aliases(changes, index))
        self._late.append({name: self._reads_when_called(name, index) for name in own.bound})
        self._needs.append(needs)

    def _reads_when_called(self, name: str, index: int) -> set[str]:
        """A value may hold the functions from which it was made."""
        late = set(self.names[index].late[name])
        for origin in self.names[index].made_from[name]:
            home = self._definition(origin, index)
            late |= set() if home is None else self._late[home][origin]
        return late

    def _with_aliases(self, changed: set[str], index: int) -> set[str]:
        groups = [group for names in self.names[: index + 1] for group in names.aliases]
        grown = changed.union(*(group for group in groups if group & changed))
        return changed if grown == changed else self._with_aliases(grown, index)

    def _star_imports(self, user: int) -> set[tuple[int, str]]:
        earlier = enumerate(self.names[:user])
        return {(index, names.imports["*"]) for index, names in earlier if "*" in names.imports}

    def _closure(self, index: int, *, with_modifiers: bool) -> set[int]:
        found = {index}
        for current in range(index, -1, -1):
            if current in found:
                needs = self._needs[current]
                found |= needs.cells
                if with_modifiers:
                    found |= {other for other in needs.modifiers if not self.missing(other)}
        return found

    def missing(self, index: int) -> set[str]:
        """The packages that keep a cell from running in the browser."""
        packages: set[str] = set()
        for needed in self._closure(index, with_modifiers=False):
            packages |= self.names[needed].missing
            for _, statement in self._needs[needed].imports:
                packages |= analyse(statement).missing
        return packages

    def prelude(self, index: int) -> list[Step]:
        """What to run before a cell, in order. An import is taken without the rest of its cell."""
        required = self._closure(index, with_modifiers=False)
        wanted = self._closure(index, with_modifiers=True)
        imports = {pair for cell in wanted for pair in self._needs[cell].imports}
        vital = {pair for cell in required for pair in self._needs[cell].imports}
        steps = [
            Step(*pair, pair not in vital) for pair in sorted(imports) if pair[0] not in required
        ]
        steps += [Step(i, self.cells[i].source, i not in required) for i in wanted - {index}]
        return sorted(steps, key=lambda step: step.cell)
