"""Finding the places for small faults, and the conditions, with libclang."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from clang import cindex
from clang.cindex import Cursor, CursorKind

# The code that carries out the floor's rules.
RULES = re.compile(
    r"spec/rules/(kernels/(?!slide)|layout|footprint)"
    r"|reference/(?!replication|state/|single_lane|observe)"
)
FUNCTIONS = {
    CursorKind.FUNCTION_DECL,
    CursorKind.FUNCTION_TEMPLATE,
    CursorKind.CXX_METHOD,
    CursorKind.CONSTRUCTOR,
}
# From the loosest binding to the tightest.
SWAPS = [
    {"||": "&&"},
    {"&&": "||"},
    {"==": "!=", "!=": "=="},
    {"<": "<=", "<=": "<", ">": ">=", ">=": ">"},
    {"+": "-", "-": "+"},
]
OPPOSITES = {"std::min": "std::max", "std::max": "std::min", "least": "greatest", "greatest": "least"}
NUMBER = re.compile(r"(const )?(int|long|floorproof::Unit<.*)")
# These only tell an observer, or word a refusal.
REPORTS = re.compile(r"fire\(|note\(|observer|fmt::|quote\(")

# The bindings lack the kinds of cursor that C++20 added.
for _kind in range(800):
    try:
        CursorKind.from_id(_kind)
    except ValueError:
        CursorKind(_kind)


@dataclass(frozen=True, order=True)
class Site:
    file: str
    start: int
    end: int
    line: int
    function: str
    text: str
    # What a fault puts in its place. Empty for a condition.
    fault: str = ""
    # The variable that a condition declares.
    variable: str = ""


def outermost(text: str) -> str:
    """With all that is in brackets blanked out."""
    depth = 0
    kept = ""
    for letter in text:
        depth -= letter in ")]}"
        kept += "_" if depth > 0 else " " if letter == "\n" else letter
        depth += letter in "([{"
    return kept


def loosest_operator(text: str) -> re.Match[str] | None:
    flat = outermost(text)
    if re.search(r" (\?|[-+]?=) |,", flat):
        return None
    for swaps in SWAPS:
        found = [match for match in re.finditer(r"(?<= )[-+<>=!&|]+(?= )", flat) if match[0] in swaps]
        if found:
            return found[-1]
    return None


class Finder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.sources: dict[str, bytes] = {}
        self.sites: set[Site] = set()

    def site(self, cursor: Cursor, function: str, fault: str = "", variable: str = "") -> Site:
        start, end = cursor.extent.start, cursor.extent.end
        file = Path(start.file.name).resolve().relative_to(self.root).as_posix()
        if file not in self.sources:
            self.sources[file] = (self.root / file).read_bytes()
        text = self.sources[file][start.offset : end.offset].decode()
        return Site(file, start.offset, end.offset, start.line, function, text, fault, variable)

    def add_fault(self, cursor: Cursor, function: str, fault: str) -> None:
        if not REPORTS.search(self.site(cursor, function).text):
            self.sites.add(self.site(cursor, function, fault))

    def add_condition(self, cursor: Cursor, function: str) -> None:
        operator = loosest_operator(self.site(cursor, function).text)
        if cursor.kind == CursorKind.VAR_DECL:
            self.sites.add(self.site(cursor, function, variable=cursor.spelling))
        elif operator is None or operator[0] not in ("&&", "||"):
            self.sites.add(self.site(cursor, function))

    def visit_expression(self, cursor: Cursor, function: str) -> None:
        site = self.site(cursor, function)
        text = site.text
        in_kernel = "/kernels/" in site.file
        callee = text.split("(")[0]
        if cursor.kind == CursorKind.CALL_EXPR and callee in OPPOSITES and outermost(text).endswith("_)"):
            self.add_fault(cursor, function, OPPOSITES[callee] + text[len(callee) :])
        if cursor.kind == CursorKind.UNARY_OPERATOR and re.match("![^=]", text):
            self.add_fault(cursor, function, "!" + text)
        operator = loosest_operator(text)
        if operator is None:
            return
        if operator[0] in ("&&", "||") and cursor.kind == CursorKind.BINARY_OPERATOR and not in_kernel:
            for operand in cursor.get_children():
                self.add_condition(operand, function)
        is_number = NUMBER.fullmatch(cursor.type.get_canonical().spelling) and "begin()" not in text
        if operator[0] in "+-" and not in_kernel and not is_number:
            return
        swapped = next(swaps[operator[0]] for swaps in SWAPS if operator[0] in swaps)
        left, right = text[: operator.start()].strip(), text[operator.end() :].strip()
        self.add_fault(cursor, function, f"!({text})" if swapped == "!=" else f"({left}) {swapped} ({right})")

    def condition_of(self, cursor: Cursor, children: list[Cursor], function: str) -> Cursor | None:
        if cursor.kind == CursorKind.CONDITIONAL_OPERATOR:
            return children[0]
        if cursor.kind not in (CursorKind.IF_STMT, CursorKind.WHILE_STMT):
            return None
        whole = self.site(cursor, function)
        head_end = whole.start + len(whole.text[: outermost(whole.text).find(")")].encode())
        in_head = [child for child in children if child.extent.end.offset == head_end]
        if cursor.kind == CursorKind.WHILE_STMT and in_head[0].kind == CursorKind.VAR_DECL:
            return None
        return in_head[0] if in_head else None

    def visit(self, cursor: Cursor, function: str) -> None:
        if cursor.extent.start.file is None or cursor.kind == CursorKind.STATIC_ASSERT:
            return
        children = list(cursor.get_children())
        text = self.site(cursor, function).text
        if text.startswith("if constexpr") or cursor.kind in (CursorKind.PARM_DECL, CursorKind.CXX_METHOD):
            return
        if cursor.kind.is_expression():
            self.visit_expression(cursor, function)
        if (condition := self.condition_of(cursor, children, function)) is not None:
            self.add_condition(condition, function)
        for child in children:
            if cursor.kind.is_statement() and child.kind.is_expression() and self.is_whole_statement(child, function):
                self.add_fault(child, function, "void()")
            self.visit(child, function)

    def is_whole_statement(self, cursor: Cursor, function: str) -> bool:
        site = self.site(cursor, function)
        source = self.sources[site.file]
        before = source[: site.start].rstrip().decode().rsplit("\n", 1)[-1]
        is_return = before.endswith("return") or before.lstrip().startswith("for (") and not before.endswith(")")
        return source[site.end : site.end + 2] == b";\n" and not is_return

    def bodies(self, cursor: Cursor) -> Iterator[tuple[str, Cursor]]:
        for child in cursor.get_children():
            file = child.location.file
            if file is None or not RULES.search(file.name):
                continue
            if child.kind in FUNCTIONS and not child.is_default_method():
                for part in child.get_children():
                    if part.kind == CursorKind.COMPOUND_STMT:
                        yield child.spelling, part
            else:
                yield from self.bodies(child)


def find_sites(root: Path) -> list[Site]:
    sources = [*sorted(root.glob("reference/**/*.cpp")), root / "spec/rules/layout.cpp"]
    whole = "".join(f'#include "{source}"\n' for source in sources)
    unit = cindex.Index.create().parse(
        "all.cpp", ["-std=c++20", f"-I{root}"], unsaved_files=[("all.cpp", whole)]
    )
    for diagnostic in unit.diagnostics:
        if diagnostic.severity >= cindex.Diagnostic.Error:
            raise SystemExit(f"libclang cannot read the reference: {diagnostic}")
    finder = Finder(root)
    for function, body in finder.bodies(unit.cursor):
        finder.visit(body, function)
    return sorted(finder.sites)


def instrumented(source: bytes, numbered: list[tuple[int, Site]]) -> bytes:
    """Text is only inserted, so sites may lie within each other."""
    insertions: list[tuple[tuple[int, int, int, int], str]] = []
    for number, site in numbered:
        if site.fault == "void()":
            rank, before, after = 0, f"mutation::is_on({number}) ? void() : void(", ")"
        elif site.fault:
            rank, before, after = 2, f"(mutation::is_on({number}) ? ({site.fault}) : (", "))"
        elif site.variable:
            rank, before, after = 1, "", f"; mutation::branch({number}, bool({site.variable}))"
        else:
            rank, before, after = 1, f"mutation::branch({number}, bool(", "))"
        insertions.append(((site.start, 1, -site.end, rank), before))
        insertions.append(((site.end, 0, -site.start, -rank), after))
    for (offset, *_), text in sorted(insertions, reverse=True):
        source = source[:offset] + text.encode() + source[offset:]
    return b'#include "tools/mutation/switches.h"\n' + source
