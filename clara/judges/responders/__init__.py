"""Tells what an auto-responder wrote from what a person wrote, whichever judge is in use.

The `classifier` says whether a machine wrote a text. With its help `pages` says
whether a reply to an emergency page takes it on, and `absence` whether a colleague is away and until when.
"""

from clara.judges.responders.absence import away_until, is_away
from clara.judges.responders.classifier import decides, is_canned
from clara.judges.responders.pages import backs_out, takes_it_on

__all__ = ["away_until", "backs_out", "decides", "is_away", "is_canned", "takes_it_on"]
