"""Reads a web page's own text, leaving out menus, footers, banners and whatever is hidden."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from lxml import etree, html
from lxml.html import HtmlElement

from clara.documents.blocks import Block, Part, Role, Row, Run, Table, block_of, lines_of, with_address
from clara.documents.words import listed, words_in

_NEVER_TEXT, _NEVER_TEXT_ROLES, _INLINE = map(words_in, ("textless_tags", "textless_roles", "inline_tags"))
_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": 7, "caption": 7}
_UNSEEN = re.compile(
    r"display:none|visibility:hidden|(?:font-size|opacity):0(?![.\d])|(?:left|top|text-indent):-\d{4}", re.IGNORECASE
)
_BOLD = re.compile(r"font-weight:(?:bold|[6-9]00)", re.IGNORECASE)
_SIMPLE_SELECTOR = re.compile(r"[.#][\w-]++")
_TIME = re.compile(r"\d ?[ap]\.?m\b|\d:\d\d|\bclosed\b|\bby appointment\b", re.IGNORECASE)
WIDEST_SPAN = 30


def parts_of(page: str) -> list[Part]:
    root = _parsed(page)
    hiding = _hidden_by_style(root) | {
        f".{name}" for name in root.xpath("//@class") if listed("hiding").fullmatch(name)
    }
    whole = len(root.text_content()) - sum(len(each.text_content()) for each in root.iter("script", "style"))
    hours: list[Block] = []
    for element in list(root.iterdescendants(etree.Element)):
        if element.tag == "body" or element.getparent() is None:
            continue
        if _is_hidden(element, hiding):
            element.drop_tree()
        elif _is_furniture(element, whole):
            if not hours and root in element.iterancestors():
                hours = _hours_in(element, hiding)
            element.drop_tree()
    parts = [*_Walk().over(root), *hours]
    return [part for part in parts if isinstance(part, Table) or not _is_notice(part)]


def parts_of_markup(markup: str) -> list[Part]:
    """The same for HTML that is all content, with nothing of a site around it."""
    root = _parsed(markup)
    for element in list(root.iterdescendants(etree.Element)):
        if _is_hidden(element, set()):
            element.drop_tree()
    return _Walk().over(root)


def _parsed(markup: str) -> HtmlElement:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        root = etree.fromstring(markup.encode(errors="replace") or b" ", parser)
    except etree.XMLSyntaxError as error:  # this parser mends any markup, and fails only for want of room
        raise MemoryError from error
    return html.Element("html") if root is None else root


def _names(element: HtmlElement) -> str:
    """The words of its class and id."""
    names = " ".join(element.get(attribute, "") for attribute in ("class", "id", "role"))
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", names)


def _hidden_by_style(root: HtmlElement) -> set[str]:
    """The classes and ids that the page's style sheets hide on every screen."""
    hidden: set[str] = set()
    for sheet in root.iter("style"):
        depth = 0
        for rule in (sheet.text or "").split("}"):
            selectors, _, body = rule.partition("{")
            if not depth and "{" not in body and _UNSEEN.search("".join(body.split()).replace("opacity", "")):
                hidden.update(each for each in map(str.strip, selectors.split(",")) if _SIMPLE_SELECTOR.fullmatch(each))
            depth = max(0, depth + rule.count("{") - 1)
    return hidden


def _is_hidden(element: HtmlElement, hiding: set[str]) -> bool:
    if element.tag in _NEVER_TEXT:
        return True
    classes = element.get("class", "").split()
    hidden = (
        element.get("hidden") not in (None, "until-found")
        or element.get("aria-hidden") == "true"
        or _UNSEEN.search("".join(element.get("style", "").split()))
        or not hiding.isdisjoint([f"#{element.get('id')}", *(f".{name}" for name in classes)])
        or (
            any(map(listed("hiding").fullmatch, classes)) and not any(":" in name or "-md-" in name for name in classes)
        )
    )
    return bool(hidden) and not _unfolds(element)


def _unfolds(element: HtmlElement) -> bool:
    """An answer that shows when its question is clicked is not hidden from readers."""
    before = element.getprevious()
    label = "" if before is None else before.text_content().strip()
    controls = before.xpath("descendant-or-self::*[@aria-expanded or @aria-controls or self::button]") if label else []
    asked = label.endswith("?") or any(control.text_content().strip() == label for control in controls)
    return element.tag not in _INLINE and (asked or bool(listed("folding").search(_names(element))))


def _is_furniture(element: HtmlElement, whole: int) -> bool:
    if element.get("role") in _NEVER_TEXT_ROLES:
        return True
    if element.tag == "footer":
        return not element.xpath("ancestor::blockquote")
    if element.tag in ("button", "label"):
        asks = "?" in element.text_content() or element.get("aria-expanded") or element.getparent().tag in _HEADINGS
        return not asks and not listed("folding").search(_names(element))
    if element.tag not in _HEADINGS and listed("furniture").search(_names(element)):
        # A wrapper of the whole page may have a class such as "has-menu".
        return not element.xpath(".//main | .//h1 | self::main") and len(element.text_content()) < max(whole / 2, 400)
    return False


def _hours_in(furniture: HtmlElement, hiding: set[str]) -> list[Block]:
    """Many sites give their opening hours only in the footer."""
    if not listed("hours").search(" ".join(furniture.itertext())):
        return []
    for element in list(furniture.iterdescendants(etree.Element)):
        if _is_hidden(element, hiding):
            element.drop_tree()
    lines = [part.text for part in _Walk().over(furniture) if isinstance(part, Block) and part.text]
    for at, line in enumerate(lines):
        label, _, rest = line.partition(":")
        if listed("hours").fullmatch(label.strip()):
            times = list(takewhile(_TIME.search, filter(None, [rest.strip(), *lines[at + 1 : at + 15]])))
            if times:
                return [Block(label, "heading", level=1), *(Block(each, "line") for each in times)]
    return []


def _is_notice(block: Block) -> bool:
    return block.text.startswith("©") or bool(listed("cookie_notice").search(block.text))


@dataclass(frozen=True)
class _Style:
    role: Role = "text"
    level: int = 0
    bold: bool = False
    linked: bool = False
    keeps_lines: bool = False


class _Walk:
    """Gathers runs of text, and makes a block of them at each edge of a paragraph."""

    def __init__(self, *, in_cell: bool = False) -> None:
        self.parts: list[Part] = []
        self.runs: list[Run] = []
        self.has_own_words = self.in_cell = in_cell

    def over(self, element: HtmlElement) -> list[Part]:
        self._inside(element, _Style())
        self._end(_Style())
        return self.parts

    def _add(self, text: str | None, style: _Style) -> None:
        if text:
            self.runs.append(Run(text if style.keeps_lines else text.replace("\n", " "), style.bold))
            self.has_own_words |= not style.linked and any(map(str.isalnum, text))

    def _inside(self, element: HtmlElement, style: _Style) -> None:
        self._add(element.text, style)
        number = int(start) if (start := element.get("start", "")[:3]).isdecimal() else 1
        for child in element:
            if element.tag == "ol" and child.tag == "li":
                self._end(style)
                self.runs.append(
                    Run(f"{chr(96 + number) if element.get('type') == 'a' and 0 < number < 27 else number}. ")
                )
                number += 1
            self._visit(child, style)
            self._add(child.tail, style)

    def _visit(self, element: HtmlElement, outer: _Style) -> None:
        style = _styled(element, outer)
        if element.tag == "br":
            self.runs.append(Run("\n"))
        elif element.tag in _INLINE:
            before = element.getprevious()
            if element.tag == "sup" or (before is not None and not before.tail and element.tag == before.tag == "a"):
                self.runs.append(Run(" " if element.text_content()[:1].isdigit() or element.tag == "a" else ""))
            self._inside(element, style)
            label, address = element.text_content() if style.linked else "", element.get("href", "")
            if style.role != "heading" and (shown := with_address(label, address)):
                self.runs.append(Run(shown, style.bold))
                self.has_own_words |= bool(listed("form").search(f"{label} {address.rpartition('.')[2]}"))
        elif element.tag == "table" and _holds_data(element):
            self._end(outer)
            for caption in element.findall("caption"):
                self._visit(caption, outer)
            self.parts.append(Table(list(_rows(element))))
        else:
            self._end(outer)
            start = len(self.parts)
            self._inside(element, style)
            self._end(style)
            if element.tag == "blockquote":
                self._join_quotation(start)
            elif element.tag in ("ul", "ol") and outer.role == "text":
                self.parts.append(Block(""))

    def _end(self, style: _Style) -> None:
        """Links with no words around them are a menu. A list's number waits for the item's first paragraph."""
        if len(self.runs) <= 2 and re.fullmatch(r"(?:\d{1,4}|[a-z])\. \s*", "".join(run.text for run in self.runs)):
            return
        blocks = [block_of(self.runs)] if style.role == "heading" else lines_of(self.runs)
        for at, block in enumerate(blocks):
            if block.text and (self.has_own_words or style.role == "heading" or block.text.endswith("?")):
                role = "text" if at and style.role == "item" else style.role
                self.parts.append(replace(block, role=role, level=style.level))
        self.runs, self.has_own_words = [], self.in_cell

    def _join_quotation(self, start: int) -> None:
        blocks = [part for part in self.parts[start:] if isinstance(part, Block)]
        if blocks and len(blocks) == len(self.parts) - start and all(block.role == "quotation" for block in blocks):
            self.parts[start:] = [Block(" ".join(block.text for block in blocks), "quotation")]


def _styled(element: HtmlElement, outer: _Style) -> _Style:
    tag = element.tag
    bold = tag in ("b", "strong", "dt", "button") or bool(_BOLD.search(element.get("style", "").replace(" ", "")))
    linked = tag == "a" and element.get("href") is not None
    style = _Style(
        outer.role, outer.level, outer.bold or bold, outer.linked or linked, outer.keeps_lines or tag == "pre"
    )
    if tag in _HEADINGS:
        return replace(style, role="heading", level=_HEADINGS[tag])
    if tag == "blockquote":
        opening = element.text_content().strip()[:30]
        is_aside = listed("alert").match(opening.removeprefix("A ")) or listed("exception").match(opening)
        return style if is_aside else replace(style, role="quotation")
    if tag not in _INLINE and listed("praise").search(_names(element)):
        return replace(style, role="quotation")
    if tag == "li" and outer.role != "quotation":
        return replace(style, role="item", level=outer.level + 1)
    return style


def _holds_data(table: HtmlElement) -> bool:
    """Older pages use a table to lay out the whole page."""
    return not table.xpath(".//table | .//td//h1 | .//td//h2 | .//td//h3 | .//td[count(p) > 2]")


def _span(cell: HtmlElement, name: str) -> int:
    value = cell.get(name, "")[:3]
    return min(max(int(value), 1), WIDEST_SPAN) if value.isdecimal() else 1


def _rows(table: HtmlElement) -> Iterator[Row]:
    hanging: dict[int, list[str]] = {}  # by column, what cells above still reach down to say
    for row in table.iter("tr"):
        cells: list[str] = []
        marked = True
        found = row.xpath("td | th")
        for cell in found:
            while hanging.get(len(cells)):
                cells.append(hanging[len(cells)].pop())
            blocks = [part for part in _Walk(in_cell=True).over(cell) if isinstance(part, Block)]
            marked &= cell.tag == "th" or all(block.bold >= len(block.text) for block in blocks)
            text = " ".join(block.text for block in blocks).strip()
            for _ in range(_span(cell, "colspan") if len(found) > 1 else 1):
                hanging[len(cells)] = [text] * (_span(cell, "rowspan") - 1)
                cells.append(text)
        while hanging.get(len(cells)):
            cells.append(hanging[len(cells)].pop())
        yield Row(cells, marked or row.getparent().tag == "thead")
