"""Reading a mail: bytes in, an `Arrival` out, with no database and no network.

`reader` asks the questions in order. The wording that the others look for is in `phrases/`.

- Taking it apart: `mime`, `headers`, `charsets`, `body`, `markup`, `files`, `wrapped`; `sections`, past any limit.
- The sender's new words: `new_words`, from `quotes`, `inline`, `subtraction`, `signatures`, `closings`,
  `learning` and `boilerplate`.
- Who really wrote it: `proof`, `sent_copies`, `automatic`, `bounces`, `leads`, `forms`, `forwards`.
- What it quotes: `history`, less what `earlier` recognises.
- Danger reported outside the new words: `overlooked`.
"""

from clara.mailbox.reading.learning import learn_signature
from clara.mailbox.reading.mime import MAX_BYTES
from clara.mailbox.reading.proof import Trust, aligned
from clara.mailbox.reading.reader import read, unreadable

__all__ = ["MAX_BYTES", "Trust", "aligned", "learn_signature", "read", "unreadable"]
