"""The JSON API at /api/v1, for another system: it posts messages, reads the lists, and pushes records.

`bearer` proves each request, and `tokens` is the desk's page where its secrets are made.
"""

from clara.desk.api import lists, messages, pushes

BLUEPRINTS = (messages.blueprint, lists.blueprint, pushes.blueprint)
