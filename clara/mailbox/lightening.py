"""A renter's large photo must not keep a page or a decision request from reaching staff."""

from dataclasses import dataclass, replace
from typing import Protocol

from clara.loop.clara import Clara
from clara.loop.couriers import Courier, Parcel
from clara.mailbox.composing import TooLarge
from clara.records.arrival import File
from clara.records.office import staff_at


class MailCourier(Courier, Protocol):
    def check(self, probe: Parcel) -> str:
        """Go as far towards sending it as proves the way. Say what was found, or raise as `send` does."""


@dataclass
class Lightening:
    """Staff can open the files on the desk. Nobody else can, so their mail is refused whole."""

    clara: Clara
    courier: MailCourier

    def send(self, parcel: Parcel) -> str:
        try:
            return self.courier.send(parcel)
        except TooLarge:
            with self.clara.db.read() as session:
                if not (parcel.files and staff_at(session, parcel.to)):
                    raise
        listing = "\n".join([*(file.name for file in parcel.files), self.clara.settings.base_url])
        stand_in = File("large-files-are-on-the-desk.txt", "text/plain", listing.encode())
        return self.courier.send(replace(parcel, files=(stand_in,)))

    def has_sent(self, parcel: Parcel) -> bool | None:
        return self.courier.has_sent(parcel)

    def check(self, probe: Parcel) -> str:
        return self.courier.check(probe)

    def close(self) -> None:
        self.courier.close()
