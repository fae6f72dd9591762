"""The renter's chat: a page for each property, which any website may frame.

`visitors` knows one browser from another, `transcript` reads what it may see, `pages` takes what it says, `files`
finds what was attached for it, and `addresses` and `proof` deal with the email address that it gives. The page's own
words are in `words.toml`.
"""

from clara.desk.chat import pages, proof

BLUEPRINTS = (pages.blueprint, proof.blueprint)
