"""Buildium's tenants and applicants, as the rows of a people file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import TypeVar

from clara.pms.buildium import words
from clara.pms.buildium.shapes import Applicant, Balance, Lease, Someone, Tenancy, Tenant, Unit
from clara.records import Stage
from clara.records.resident_requests import LEASE
from clara.text.phone_numbers import e164

Row = dict[str, object]
S = TypeVar("S", bound=Someone)

_EMAIL = re.compile(r"\w[\w.%+'=-]{0,63}@(?:[a-z0-9][a-z0-9-]{0,62}\.){1,8}[a-z][a-z0-9-]{1,62}", re.ASCII)
_LEAST_CURRENT_FIRST = (Stage.FORMER, Stage.INCOMING, Stage.RESIDENT)


@dataclass(frozen=True)
class _Stay:
    """One tenant on one lease."""

    tenancy: Tenancy
    lease: Lease

    @property
    def stage(self) -> Stage:
        if self.tenancy.status == "MovedOut" or self.lease.lease_status == "Past":
            return Stage.FORMER
        return Stage.INCOMING if "Future" in (self.tenancy.status, self.lease.lease_status) else Stage.RESIDENT

    @property
    def rank(self) -> tuple[int, Decimal, date]:
        """Of two leases that run side by side, the dearer is the home and the other its garage."""
        rent = None if self.stage is Stage.FORMER else self.lease.rent
        return _LEAST_CURRENT_FIRST.index(self.stage), rent or Decimal(), self.lease.lease_from_date or date.min


def tenants(
    everyone: Mapping[int, Tenant], leases: Mapping[int, Lease], owed: Mapping[int, Balance], names: Mapping[int, str]
) -> Iterator[Row]:
    stays: dict[int, list[_Stay]] = defaultdict(list)
    for lease in leases.values():
        for tenancy in (lease.tenants or lease.current_tenants) if lease.property_id in names else ():
            stays[tenancy.id].append(_Stay(tenancy, lease))
    for records in _by_person(tenant for tenant in everyone.values() if tenant.id in stays):
        theirs = [stay for tenant in records for stay in stays[tenant.id]]
        home = max(theirs, key=lambda stay: stay.rank)
        lease, has_left = home.lease, home.stage is Stage.FORMER
        runs_on = lease.lease_type == "AtWill" or lease.term_type == "MonthToMonth"
        yield _who(everyone[home.tenancy.id]) | {
            "pms_id": str(home.tenancy.id),
            "property": names[lease.property_id],
            "unit": lease.unit_number,
            "stage": home.stage.value,
            "household": "" if has_left else f"{LEASE}{lease.id}",
            "application_status": "",
            "move_in": home.tenancy.move_in_date or lease.lease_from_date,
            "lease_end": None if runs_on or (has_left and lease.lease_status != "Past") else lease.lease_to_date,
            "balance": dollars(_balance(theirs, owed)),
        }
        # An import knows them by the id that it last saw, so an earlier record of theirs is listed too, as past.
        yield from _earlier(records, home, names)


def applicants(everyone: Mapping[int, Applicant], units: Mapping[int, Unit], names: Mapping[int, str]) -> Iterator[Row]:
    """Applicants are numbered apart from tenants, so their ids are marked. One who has a lease by now is a tenant."""
    for records in _by_person(each for each in everyone.values() if each.property_id in names):
        first, latest = records[0], records[-1]
        unit = units.get(latest.unit_id or 0)
        if latest.status != "AddedToLease" and latest.property_id:
            yield _who(latest) | {
                "pms_id": f"applicant-{first.id}",
                "property": names[latest.property_id],
                "unit": unit.unit_number if unit else "",
                "stage": Stage.APPLICANT.value,
                "application_status": words.APPLICATION.get(latest.status, ""),
            }


def dollars(amount: Decimal | None) -> str:
    return "" if amount is None else f"{amount:.2f}"


def _earlier(records: list[Tenant], home: _Stay, names: Mapping[int, str]) -> Iterator[Row]:
    for tenant in records if home.stage is not Stage.FORMER else ():
        if tenant.id != home.tenancy.id:
            yield _who(tenant) | {
                "pms_id": str(tenant.id),
                "property": names[home.lease.property_id],
                "stage": "former",
            }


def _balance(stays: list[_Stay], owed: Mapping[int, Balance]) -> Decimal | None:
    """What they owe on their own leases. Buildium leaves out both a zero and a credit, so neither is ever told."""
    own = {stay.lease.id for stay in stays if stay.tenancy.status != "MovedOut" or len(stay.lease.tenants) == 1}
    amounts = [owed[id_].total_balance for id_ in own if id_ in owed]
    return sum(amounts, Decimal()) if amounts else None


def _by_person(everyone: Iterable[S]) -> Iterable[list[S]]:
    """Each person's records, oldest first. Kept apart, two with one name and address would both be unproven."""
    found: dict[object, list[S]] = defaultdict(list)
    for each in sorted(everyone, key=lambda each: each.id):
        if name := f"{each.first_name} {each.last_name}".strip().casefold():
            found[name, each.email.lower() or each.id].append(each)
    return found.values()


def _who(someone: Someone) -> Row:
    """A mistyped address or number is left out, since one bad cell would stop the import of everybody."""
    emails = [email for email in (someone.email.lower(), someone.alternate_email.lower()) if _EMAIL.fullmatch(email)]
    listed = sorted(someone.phone_numbers, key=lambda phone: phone.type != "Cell")
    phones = filter(None, (e164(phone.number) for phone in listed if phone.type != "Fax"))
    names = {"first_name": someone.first_name, "last_name": someone.last_name}
    return {**names, "email": "; ".join(emails), "phone": "; ".join(phones)}
