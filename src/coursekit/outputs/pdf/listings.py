"""Sets code line by line, so that a listing breaks across pages even inside a box."""

from pygments.lexers import get_lexer_by_name
from pygments.token import Token

from coursekit.outputs.pdf import text

_STYLES = {
    Token.Comment: "codecomment",
    Token.Keyword: "codekeyword",
    Token.Operator.Word: "codekeyword",
    Token.Name.Function: "codename",
    Token.Literal.String: "codestring",
    Token.Literal.Number: "codenumber",
}
_KEPT_TOGETHER = 4  # Lines, at either end.


def _highlighted_lines(source: str, language: str) -> list[str]:
    lexer = get_lexer_by_name("text" if language in ("none", "default") else language)
    lines = [""]
    for _, token, value in lexer.get_tokens_unprocessed(source + "\n"):
        style = next((name for kind, name in _STYLES.items() if token in kind), None)
        for index, piece in enumerate(value.split("\n")):
            lines += [""] * (index > 0)
            lines[-1] += rf"\{style}{{{text.code(piece)}}}" if style and piece else text.code(piece)
    return lines[:-1]


def listing(source: str, language: str, *, is_output: bool = False) -> str:
    source = source.expandtabs(4).rstrip("\n")
    lines = _highlighted_lines(source, language)
    widest = max(map(len, source.split("\n")))
    body = ""
    for number, line in enumerate(lines, start=1):
        may_break = _KEPT_TOGETHER <= number <= len(lines) - _KEPT_TOGETHER
        body += rf"\codeline{{{line}}}" + (r"\codebreak" if may_break else "") + "\n"
    kind = "output" if is_output else "source"
    return f"\\begin{{listing}}{{{kind}}}{{{max(widest, 1)}}}\n{body}\\end{{listing}}"
