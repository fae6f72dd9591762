"""Reads a Word document as it would stand with every tracked change accepted, without its comments."""

import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from clara.documents.blocks import GAP, Block, Part, Role, Row, Run, Table, block_of, lines_of, with_address

Element = Any  # python-docx's own objects skip insertions, content controls and text boxes, so its XML is read
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_LEFT_OUT = {qn("w:del"), qn("w:moveFrom"), _FALLBACK}


@dataclass(frozen=True)
class _Look:
    """What a style, a paragraph or a run says of how its text is shown."""

    name: str = ""
    bold: bool = False
    hidden: bool = False
    size: float = 22  # half points
    outline: int = 0
    listed: bool = False
    indent: int = 0


def parts_of(content: bytes) -> tuple[list[Part], list[str]]:
    """Its blocks, and a note of what could not be read."""
    document = docx.Document(io.BytesIO(content))
    parts = list(_Reader(document).parts(document.element.body))
    blocks = [part for part in parts if isinstance(part, Block)]
    sizes: Counter[float] = Counter()
    for block in blocks:
        sizes[block.size] += len(block.text)
    body = max(sizes, key=sizes.__getitem__, default=1) or 1
    for block in blocks:
        block.size /= body
    pictures = len(document.inline_shapes)
    return parts, [f"Any words within its pictures ({pictures}) were not read."] if pictures else []


def _find(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost of these within an element, whatever wraps them."""
    wanted = {qn(tag) for tag in tags}
    for child in element:
        if child.tag in wanted:
            yield child
        elif child.tag not in _LEFT_OUT:
            yield from _find(child, *tags)


def _value(element: Element, path: str) -> str | None:
    found = element.find("/".join(map(qn, path.split("/"))))
    return None if found is None else str(found.get(qn("w:val"), "on"))


def _is_on(element: Element, path: str, otherwise: bool = False) -> bool:
    value = _value(element, path)
    return otherwise if value is None else value not in ("0", "false", "off")


def _changed(look: _Look, element: Element, *, type_too: bool = True) -> _Look:
    if (outline := _value(element, "w:pPr/w:outlineLvl")) is not None:
        look = replace(look, outline=(int(outline) + 1) % 10)  # 9 is body text
    if element.find(qn("w:pPr")) is not None:
        indent = int(_value(element, "w:pPr/w:numPr/w:ilvl") or look.indent)
        look = replace(look, listed=_is_on(element, "w:pPr/w:numPr/w:numId", look.listed), indent=indent)
    if type_too and element.find(qn("w:rPr")) is not None:
        hidden = _is_on(element, "w:rPr/w:vanish", look.hidden) or _is_on(element, "w:rPr/w:strike")
        size = float((_value(element, "w:rPr/w:sz") or str(look.size)).removesuffix("pt"))
        look = replace(look, bold=_is_on(element, "w:rPr/w:b", look.bold), hidden=hidden, size=size)
    return look


class _Reader:
    def __init__(self, document: Any) -> None:
        self.links = {key: link.target_ref for key, link in document.part.rels.items() if link.is_external}
        self.styles = {style.get(qn("w:styleId")): style for style in _find(document.styles.element, "w:style")}
        self.footnotes = {
            note.get(qn("w:id")): "".join(run.text for run in _find(note, "w:r")).strip()
            for link in document.part.rels.values()
            if link.reltype == RELATIONSHIP_TYPE.FOOTNOTES
            for note in parse_xml(link.target_part.blob)
        }
        self.looks: dict[tuple[str | None, _Look], _Look] = {}

    def parts(self, container: Element) -> Iterator[Part]:
        for element in _find(container, "w:p", "w:tbl"):
            if element.tag == qn("w:tbl"):
                yield from self._table(element)
                continue
            yield from self._paragraph(element)
            for box in _find(element, "w:txbxContent"):
                yield from self.parts(box)

    def _styled(self, name: str | None, look: _Look) -> _Look:
        if (name, look) not in self.looks:
            self.looks[name, look] = look  # a style may be based on itself
            if (style := self.styles.get(name)) is not None:
                inherited = _changed(self._styled(_value(style, "w:basedOn"), look), style)
                self.looks[name, look] = replace(inherited, name=(_value(style, "w:name") or "").lower())
        return self.looks[name, look]

    def _paragraph(self, paragraph: Element) -> list[Block]:
        look = self._styled(_value(paragraph, "w:pPr/w:pStyle") or "Normal", _Look())
        look = _changed(look, paragraph, type_too=False)
        found = list(self._runs(paragraph, look))
        runs = [run for run, _ in found]
        size = min((size for run, size in found if run.text.strip()), default=look.size)
        role: Role = "quotation" if "quote" in look.name else "item" if look.listed else "text"
        if look.name.startswith("toc"):
            return []
        if look.outline or look.name == "title":
            return [replace(block_of(runs), role="heading", level=look.outline, size=size)]
        level = look.indent + (int(look.name[-1]) - 1 if look.listed and look.name[-1:].isdecimal() else 0)
        blocks = [replace(block, role=role, level=level, size=size) for block in lines_of(runs)]
        if look.listed and not level and blocks and 0 < blocks[0].bold < len(blocks[0].text):
            # Word draws a clause's number itself, so its bold title is all that tells it from an item.
            title = blocks[0].text[: blocks[0].bold]
            blocks[0].role = "text" if title.endswith(".") or title.isupper() else role
        return blocks

    def _runs(self, parent: Element, outer: _Look) -> Iterator[tuple[Run, float]]:
        field, label = "", ""
        for element in _find(parent, "w:r", "w:hyperlink"):
            if element.tag == qn("w:hyperlink"):
                inner = list(self._runs(element, outer))
                address = self.links.get(element.get(qn("r:id")), "")
                yield from [*inner, (Run(with_address("".join(run.text for run, _ in inner), address)), outer.size)]
                continue
            look = _changed(self._styled(_value(element, "w:rPr/w:rStyle"), outer), element)
            text = "" if look.hidden else element.text
            field += element.findtext(qn("w:instrText")) or ""
            label += text if field else ""
            for mark in element:
                if mark.tag == qn("w:footnoteReference") and (note := self.footnotes.get(mark.get(qn("w:id")))):
                    text += f" ({note})"
                elif mark.get(qn("w:fldCharType")) == "end":
                    text += with_address(label, field.partition('HYPERLINK "')[2].partition('"')[0])
                    field, label = "", ""
            yield Run(text.replace("\t", GAP), look.bold), look.size

    def _table(self, table: Element) -> Iterator[Part]:
        rows = [row for row in _find(table, "w:tr") if _value(row, "w:trPr/w:del") is None]
        grid = [[(cell, list(self.parts(cell))) for cell in _find(row, "w:tc")] for row in rows]
        contents = [parts for cells in grid for _, parts in cells]
        most = max(map(len, contents), default=0)
        if most > (1 if len(rows) == 1 else 6) or any(Table in map(type, parts) for parts in contents):
            yield from (part for parts in contents for part in parts)  # it only lays out the page
            return
        found = Table()
        for row, cells in zip(rows, grid, strict=True):
            texts = [""] * min(int(_value(row, "w:trPr/w:gridBefore") or 0), 63)
            blocks = [[part for part in parts if isinstance(part, Block)] for _, parts in cells]
            for (cell, _), inside in zip(cells, blocks, strict=True):
                text = " ".join(block.text for block in inside)
                if _value(cell, "w:tcPr/w:vMerge") in ("on", "continue") and found.rows:
                    text = "".join(found.rows[-1].cells[len(texts) : len(texts) + 1])
                texts += [text] * (min(int(_value(cell, "w:tcPr/w:gridSpan") or 1), 63) if len(cells) > 1 else 1)
            bold = all(block.bold >= len(block.text) for inside in blocks for block in inside)
            found.rows.append(Row(texts, bold or _is_on(row, "w:trPr/w:tblHeader")))
        yield found
