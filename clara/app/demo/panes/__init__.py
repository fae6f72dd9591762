"""The panes of the "Try it" page. Each is a module with a `blueprint` for its forms and a `draw()` for its HTML."""

from typing import Protocol

from flask import Blueprint

from clara.app.demo.panes import renter, staff, texts


class Pane(Protocol):
    blueprint: Blueprint

    def draw(self) -> str: ...


ALL: tuple[Pane, ...] = (renter, staff, texts)
