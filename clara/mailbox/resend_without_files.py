"""Sending a mail to staff again without its files when the server refuses them, so that a page still arrives."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol

from clara.mailbox.composing import TooLarge
from clara.outbox.couriers import Courier, Parcel, Refused, TryLater
from clara.records.arrival import File
from clara.records.office import staff_at
from clara.runtime import Clara


class MailCourier(Courier, Protocol):
    def check(self, probe: Parcel) -> str:
        """For `clara doctor`: test that sending works. Say what was found, or raise as `send` does."""


@dataclass
class Lightening:
    """Wraps a courier. Only mail to staff loses its files, since only staff can open them on the desk."""

    clara: Clara
    courier: MailCourier

    def send(self, parcel: Parcel) -> str:
        try:
            return self.courier.send(parcel)
        except (Refused, TryLater) as trouble:
            if not (parcel.files and _may_be_its_files(parcel, trouble) and self._is_for_staff(parcel)):
                raise
            too_large = isinstance(trouble, TooLarge)
        if too_large:
            listing = "\n".join([*(file.name for file in parcel.files), self.clara.settings.base_url])
            stand_in = File("large-files-are-on-the-desk.txt", "text/plain", listing.encode())
            with suppress(Refused):
                return self.courier.send(replace(parcel, files=(stand_in,)))
        return self.courier.send(replace(parcel, files=()))

    def has_sent(self, parcel: Parcel) -> str | bool | None:
        return self.courier.has_sent(parcel)

    def check(self, probe: Parcel) -> str:
        return self.courier.check(probe)

    def close(self) -> None:
        self.courier.close()

    def _is_for_staff(self, parcel: Parcel) -> bool:
        with self.clara.db.read() as session:
            return staff_at(session, parcel.to) is not None


def _may_be_its_files(parcel: Parcel, trouble: Refused | TryLater) -> bool:
    if isinstance(trouble, Refused):
        return not trouble.dead_address
    # A server may put off a file that it cannot scan, or hang up on a large one. A page cannot wait to find out.
    return parcel.urgent and not trouble.after and not (trouble.refused and trouble.everything)
