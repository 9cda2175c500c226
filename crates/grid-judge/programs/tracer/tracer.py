"""Runs the script that its second argument names, with probes added to its syntax tree.

The first argument is `values` or `counts`. It writes the log
that src/language/tracing/log.rs describes.
"""

from __future__ import annotations

import ast
import atexit
import collections
import functools
import io
import itertools
import sys
import threading
import time
import types
from typing import Any, Iterator

KEPT_AT_EACH_END = 10
LONGEST_VALUE = 60
MOST_WRITES = 10_000
SECONDS_PER_TICK = 0.005
SCALARS = {int, float, bool, str, bytes, type(None)}
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", collections.deque: "[]"}
# An expression of these nodes alone can be evaluated again with no effect on the program.
PURE = (ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Tuple, ast.BinOp, ast.UnaryOp,
        ast.operator, ast.unaryop, ast.expr_context)
PURE_FUNCTIONS = {"len", "ord", "int", "abs", "min", "max"}

FILE = sys.argv.pop()
records_values = sys.argv.pop() == "values"
sys.argv[0] = FILE
with open(FILE, encoding="utf-8") as file:
    SOURCE = file.read()
log = open("grid-judge.log", "w", encoding="utf-8", errors="replace", newline="")
lock = threading.RLock()


class Site:
    def __init__(self, kind: str, line: int, label: str = "") -> None:
        self.number = len(sites)
        self.count = self.samples = 0
        self.first: list[str] = []
        self.last: collections.deque[Any] = collections.deque(maxlen=KEPT_AT_EACH_END)
        sites.append(self)
        record("site", kind, line, label)


class ThreadState(threading.local):
    """Each thread has its own site, so that its output is not credited to another thread's line."""

    site: Site | None = None


sites: list[Site] = []
this_thread = ThreadState()
# The site that any thread reached last. The ticks sample it.
current: Site | None = None
# The site that has just run for the first time, until a tick finds the program somewhere else.
newest: Site | None = None
writes = 0


@functools.lru_cache(maxsize=None)
def value_site(line: int, label: str) -> Site:
    """The assignments to one target on one line share a site, so that their values stay in order."""
    return Site("value", line, label)


def record(*fields: object) -> None:
    with lock:
        log.write("\x1f".join(map(str, fields)) + "\x1e")


def show(value: Any, room: int = LONGEST_VALUE) -> str:
    """A short text for `value`. It runs none of the program's code, so other objects are `?`."""
    kind = type(value)
    if kind is int and value.bit_length() > 4 * LONGEST_VALUE:
        return f"({value.bit_length()} bits)"
    if kind in (str, bytes) and len(value) > LONGEST_VALUE:
        return repr(value[:LONGEST_VALUE]) + "…"
    if kind in SCALARS:
        return repr(value)
    is_map = kind in (dict, collections.defaultdict, collections.Counter)
    if not is_map and kind not in BRACKETS:
        return "?"

    items = []
    for item in value:
        if room <= 0:
            items.append("…")
            break
        items.append(show(item, room - 2) + (": " + show(value[item], room - 2) if is_map else ""))
        room -= len(items[-1]) + 2
    return ", ".join(items).join(BRACKETS.get(kind, "{}"))


def show_parts(parts: tuple[Any, ...]) -> str:
    return "\x1d".join(map(show, parts))


def run(number: int) -> None:
    global current, newest
    site = current = this_thread.site = sites[number]
    site.count += 1
    # One long operation, such as `sum(range(n))`, lets no other thread run, so no tick would follow.
    if site.count == 1:
        newest = site
        snapshot("start", number)


def resume(number: int) -> None:
    global current
    current = this_thread.site = sites[number]


def keep(number: int, *parts: Any) -> None:
    """Keeps a value, which its indices follow. A scalar cannot change, so it is formatted later."""
    site = sites[number]
    site.count += 1
    if site.count <= KEPT_AT_EACH_END:
        site.first.append(show_parts(parts))
    else:
        site.last.append(parts if type(parts[0]) in SCALARS else show_parts(parts))


def snapshot(*end: object) -> None:
    with lock:
        for site in [it for it in sites if it.count]:
            last = [it if type(it) is str else show_parts(it) for it in list(site.last)]
            record("count", site.number, site.count, site.samples, *site.first, *last)
        record(*end)
        log.flush()


def tick() -> None:
    global newest
    next_snapshot = 1
    for ticks in itertools.count(1):
        time.sleep(SECONDS_PER_TICK)
        if current:
            current.samples += 1
        if newest and newest is current and newest.count == 1:
            continue
        if newest or ticks >= next_snapshot:
            newest = None
            snapshot("snapshot")
            next_snapshot = ticks + ticks // 8


class Stdout(io.BufferedWriter):
    """The usual buffer of stdout, which also logs what it is given."""

    def write(self, data: Any) -> int:
        global writes
        writes += 1
        site = this_thread.site or current
        if writes <= MOST_WRITES and site:
            record("write", site.number, 0, bytes(data).decode(errors="replace"))
        return super().write(data)


def text_of(node: ast.AST) -> str:
    return " ".join((ast.get_source_segment(SOURCE, node) or "").split())


def names_in(node: ast.AST) -> set[str]:
    return {it.id for it in ast.walk(node) if isinstance(it, ast.Name)}


def is_pure(node: ast.AST) -> bool:
    return all(
        text_of(it.func) in PURE_FUNCTIONS if isinstance(it, ast.Call) else isinstance(it, PURE)
        for it in ast.walk(node)
    )


def flattened(targets: list[ast.expr]) -> Iterator[ast.expr]:
    for target in targets:
        if isinstance(target, (ast.Tuple, ast.List)):
            yield from flattened(target.elts)
        else:
            yield target.value if isinstance(target, ast.Starred) else target


def assigned_within(test: ast.expr) -> list[ast.expr]:
    """The targets of `:=` in a condition, if every part of the condition is always evaluated."""
    parts = list(ast.walk(test))
    if any(isinstance(it, (ast.BoolOp, ast.IfExp, ast.Lambda, ast.comprehension)) for it in parts):
        return []
    return [it.target for it in parts if isinstance(it, ast.NamedExpr)]


def probe(code: str, place: ast.stmt) -> Any:
    """The statement in `code`, on the line of `place`."""
    statement = ast.parse(code).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement


def value_probes(targets: list[ast.expr], place: ast.stmt) -> list[ast.stmt]:
    """Statements that keep what the `targets` hold, but for one that may have moved meanwhile."""
    targets = list(flattened(targets)) if records_values else []
    assigned = {text_of(target).split("[")[0] for target in targets}
    probes = []
    for target in filter(is_pure, targets):
        base = target
        indices: list[ast.expr] = []
        while isinstance(base, ast.Subscript):
            indices.insert(0, base.slice)
            base = base.value
        if any(names_in(index) & assigned for index in indices):
            continue
        if isinstance(base, ast.Attribute) and names_in(base) & assigned:
            continue
        site = value_site(place.lineno, text_of(base) + "[]" * len(indices))
        parts = ", ".join(f"({text_of(part)})" for part in [target, *indices])
        probes.append(probe(f"_grid_judge_.keep({site.number}, {parts})", place))
    return probes


def counter(kind: str, place: ast.stmt) -> Any:
    return probe(f"_grid_judge_.run({Site(kind, place.lineno).number})", place)


def instrumented(block: list[ast.stmt]) -> list[ast.stmt]:
    return [new for statement in block for new in with_probes(statement)]


def with_probes(node: Any) -> list[ast.stmt]:
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    is_future = isinstance(node, ast.ImportFrom) and node.module == "__future__"
    if is_text or is_future or isinstance(node, (ast.Global, ast.Nonlocal)):
        return [node]
    if isinstance(node, ast.FunctionDef):
        # Its line counts the calls. After one, the caller's line is the current one again.
        start = [counter("statement", node), *parameter_probes(node)]
        restore = "_grid_judge_.current = _grid_judge_.this_thread.site = _grid_judge_caller_"
        guard = probe(f"try: pass\nfinally: {restore}", node)
        guard.body = start + instrumented(node.body)
        node.body = [probe("_grid_judge_caller_ = _grid_judge_.this_thread.site", node), guard]
        return [node]

    number = len(sites)
    before, inside, after = [counter("statement", node)], [], []
    if isinstance(node, (ast.For, ast.While)):
        inside.append(counter("round", node))
    if isinstance(node, ast.For):
        inside += value_probes([node.target], node)
    elif isinstance(node, ast.While):
        inside += value_probes(assigned_within(node.test), node)
        test = probe(f"_grid_judge_.resume({number}) or 0", node).value
        test.values[1], node.test = node.test, test
    elif isinstance(node, ast.If) and node.body[0].lineno == node.test.end_lineno:
        inside.append(counter("branch", node))
        for statement in node.body:
            statement.lineno = node.lineno
    elif isinstance(node, ast.Assign):
        after = value_probes(node.targets, node)
    elif isinstance(node, (ast.AugAssign, ast.AnnAssign)) and node.value:
        after = value_probes([node.target], node)

    for part in [node, *getattr(node, "handlers", []), *getattr(node, "cases", [])]:
        for field in ("body", "orelse", "finalbody"):
            if hasattr(part, field):
                setattr(part, field, instrumented(getattr(part, field)))
    if inside:
        node.body[:0] = inside
    return [*before, node, *after]


def parameter_probes(function: ast.FunctionDef) -> list[ast.stmt]:
    names = [it.arg for it in function.args.args if records_values]
    numbers = [value_site(function.lineno, name).number for name in names]
    return [probe(f"_grid_judge_.keep({n}, {name})", function) for n, name in zip(numbers, names)]


def record_operands(traceback: types.TracebackType | None) -> None:
    """Logs the variables, indices and lengths on the program's line that raised an exception."""
    frame, line = None, 0
    while traceback:
        if traceback.tb_frame.f_code.co_filename == FILE:
            frame, line = traceback.tb_frame, traceback.tb_lineno
        traceback = traceback.tb_next
    if frame is None:
        return

    nodes = [it for it in ast.walk(ast.parse(SOURCE)) if getattr(it, "lineno", 0) == line]
    operands: list[ast.expr] = []
    # The variable of a comprehension may have the name of an unrelated one outside it.
    inner = {name for it in nodes for loop in getattr(it, "generators", []) for name in names_in(loop.target)}
    for node in nodes:
        if isinstance(node, ast.Subscript):
            operands += [node.slice, node.value]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            operands.append(node)
    in_order = sorted(filter(is_pure, operands), key=lambda it: it.col_offset)
    indexed = {text_of(it.value) for it in nodes if isinstance(it, ast.Subscript)}
    for operand in in_order:
        text = text_of(operand)
        if not names_in(operand) or names_in(operand) & inner - set(frame.f_code.co_varnames):
            continue
        try:
            value = eval(text, {**frame.f_globals, **frame.f_locals})
            if text in indexed or type(value) in BRACKETS:
                keep(Site("length", line, text).number, len(value))
            else:
                keep(Site("operand", line, text).number, value)
        except Exception:
            continue  # This operand is the one that failed.


def main() -> None:
    record("log")
    tree = ast.parse(SOURCE, FILE)
    tree.body = instrumented(tree.body)
    code = compile(tree, FILE, "exec")

    program = types.ModuleType("__main__")
    vars(program).update(__file__=FILE, _grid_judge_=sys.modules["__main__"])
    sys.modules["__main__"] = program
    stdout = Stdout(io.FileIO(1, "w", closefd=False))
    sys.stdout = io.TextIOWrapper(stdout, sys.stdout.encoding, write_through=True)
    threading.excepthook = lambda failure: record_operands(failure.exc_traceback)
    sys.excepthook = lambda _kind, _error, traceback: record_operands(traceback)
    # These frames are not to count against the program's depth of recursion.
    sys.setrecursionlimit(sys.getrecursionlimit() + 10)
    atexit.register(snapshot, "end")
    threading.Thread(target=tick, daemon=True).start()
    exec(code, vars(program))


main()
