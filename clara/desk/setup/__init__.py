"""Set-up without an engineer: properties, the roster, the pause switch, and files in and out."""

from clara.desk.api import tokens
from clara.desk.setup import files, properties, roster
from clara.desk.setup.overview import blueprint

for part in (properties, roster, files, tokens):
    blueprint.register_blueprint(part.blueprint)

__all__ = ["blueprint"]
