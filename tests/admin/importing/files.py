"""Importing text and workbooks into a company, and looking at what was stored."""

import io
from pathlib import Path
from textwrap import dedent

import openpyxl
import pytest
import sqlalchemy as sa

from clara.admin.imports import import_file
from clara.db import Table
from clara.errors import ClaraError
from clara.records import Contact, Person, Staff
from clara.records.people import person_at

EXAMPLES = Path(__file__).parents[3] / "examples"


class Files:
    def __init__(self, clara, *examples):
        self.clara = clara
        for kind in examples:
            self.load(kind, (EXAMPLES / f"{kind}.csv").read_bytes())

    def load(self, kind, content, *, by=None, **options):
        content = dedent(content).lstrip("\n").encode() if isinstance(content, str) else content
        colleague = by and self.one(Staff, email=f"{by}@frontrange.example")
        return import_file(self.clara, kind, "file.csv", content, by=colleague, **options)

    def refusal(self, kind, content, **options):
        """The message, once it is certain that nothing was stored."""
        before = self.everything()
        with pytest.raises(ClaraError) as refused:
            self.load(kind, content, **options)
        assert self.everything() == before
        assert "\n" not in str(refused.value)
        return str(refused.value)

    def all(self, table, **where):
        with self.clara.db.read() as session:
            query = sa.select(table).filter_by(**where).options(sa.orm.selectinload("*")).order_by(table.id)
            return list(session.scalars(query))

    def one(self, table, **where):
        (found,) = self.all(table, **where)
        return found

    def at(self, address):
        with self.clara.db.read() as session:
            return person_at(session, address)

    def wrote_in(self, address, **fields):
        with self.clara.db.write() as session:
            kind = "email" if "@" in address else "phone"
            person = Person(contacts=[Contact(address=address)], introduced=True, **{kind: address}, **fields)
            session.add(person)
        return person

    def everything(self):
        with self.clara.db.read() as session:
            return {
                name: session.execute(sa.select(table).order_by(*table.primary_key)).all()
                for name, table in Table.metadata.tables.items()
            }


def counts(report):
    return report.added, report.changed, report.unchanged


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, lines in tabs.items():
        tab = book.create_sheet(title)
        for line in lines:
            tab.append(line)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
