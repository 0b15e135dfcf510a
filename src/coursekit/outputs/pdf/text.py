"""Turns plain text into LaTeX that prints every one of its characters."""

import re
import unicodedata

_SPECIAL = {character: rf"\{character}" for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "\u00a0": "~",
    "\u202f": r"\,",
    "\u2009": r"\,",
    "\u2011": r"\mbox{-}",
    "\u2060": r"\nobreak{}",
    "\u200b": r"\allowbreak{}",
    "\n": " ",
}
# A character and the accents that sit on it must come from the same font.
_CLUSTER = re.compile(r".[\u0300-\u036f\u20d0-\u20ef]*", re.DOTALL)
_IN_EVERY_FONT = re.compile(r"[\x20-\x7e\u00a1-\u00ffœŒ’–—…]")
_SCRIPTS = {"<super>": "textsuperscript", "<sub>": "textsubscript"}


def _verbatim(cluster: str) -> str:
    if cluster in _SPECIAL:
        return _SPECIAL[cluster]
    if _IN_EVERY_FONT.fullmatch(cluster):
        return cluster
    return rf"\glyph{{{ord(cluster[-1])}}}{{{_SPECIAL.get(cluster[0], cluster[0])}{cluster[1:]}}}"


def _in_prose(cluster: str) -> str:
    """Raised and lowered characters are set in the text's own font, which has few of them."""
    position = unicodedata.decomposition(cluster[0]).partition(" ")[0]
    if position in _SCRIPTS:
        plain = unicodedata.normalize("NFKC", cluster)
        return rf"\{_SCRIPTS[position]}{{{_verbatim(plain)}}}"
    return _verbatim(cluster)


def prose(text: str) -> str:
    return "".join(map(_in_prose, _CLUSTER.findall(unicodedata.normalize("NFC", text))))


def code(text: str) -> str:
    """Every space keeps the width of a character."""
    clusters = _CLUSTER.findall(unicodedata.normalize("NFC", text))
    return "".join(r"\ " if cluster.isspace() else _verbatim(cluster) for cluster in clusters)


def bookmark(text: str) -> str:
    """For the reader's outline, which takes any Unicode but no command."""
    return re.sub(r"[\\{}$^_~]", "", " ".join(text.split())).translate(
        {ord(character): rf"\{character}" for character in "#%&"}
    )


def address(url: str) -> str:
    return re.sub(r"[#%&]", r"\\\g<0>", url)
