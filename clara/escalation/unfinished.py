"""An instruction that Clara has asked a colleague about. It is stored with the mail that asked, as any offer is."""

from clara.escalation.offers import Offer
from clara.judges.readings import Instruction


class Unfinished(Offer):
    instruction: Instruction
    message_id: int  # the one that gave it
    documents: bool = False  # the instruction is to read that message's attachments
    to_residents: bool = False  # its words are for all who live at a property
    property_id: int | None = None  # that property, once it is known
    person_ids: tuple[int, ...] = ()  # whom they may mean; with one, `send` has any words that were read back
