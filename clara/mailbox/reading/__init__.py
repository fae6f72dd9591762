"""Reading a mail: bytes in, an `Arrival` out, with no database and no network.

`mime`, `headers`, `body` and `markup` take the mail apart. `quotes`, `subtraction` and `signatures` find
the sender's new words, which `new_words` puts together. `automatic`, `bounces`, `leads`, `forwards`,
`files` and `proof` each answer one question, and `reader` asks them all. The wording that they look for
is in `phrases/`.
"""

from clara.mailbox.reading.mime import MAX_BYTES
from clara.mailbox.reading.proof import Trust, aligned
from clara.mailbox.reading.reader import read
from clara.mailbox.reading.signatures import learn_signature

__all__ = ["MAX_BYTES", "Trust", "aligned", "learn_signature", "read"]
