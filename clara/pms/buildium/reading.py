"""Buildium's records, as the rows of Clara's import files."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from datetime import timedelta

from clara import clock
from clara.pms.buildium import people, words
from clara.pms.buildium.client import Client
from clara.pms.buildium.people import Row
from clara.pms.buildium.shapes import Advert, Applicant, Balance, Lease, Rental, Task, Tenant, Unit
from clara.pms.source import Listing, Unread
from clara.settings import Settings

REQUESTS_SINCE = timedelta(days=365)  # an account keeps every request that it ever had


class Buildium:
    name = "Buildium"

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def read(self) -> Sequence[Listing]:
        # Each list is read before those that it refers to, so a record that is added meanwhile is never missed.
        with closing(Client(self._settings)) as client:
            tasks = client.every(Task, lastupdatedfrom=(clock.now() - REQUESTS_SINCE).date().isoformat())
            applicants, leases, tenants = client.every(Applicant), client.every(Lease), client.every(Tenant)
            balances, adverts = client.every(Balance), client.every(Advert)
            units, rentals = client.every(Unit), client.every(Rental)
        names = _names(rentals)
        running = [lease for lease in leases.values() if lease.lease_status != "Past"]
        housed = {each.id for lease in running for each in lease.tenants if each.status != "MovedOut"}
        if not (housed <= tenants.keys() and {lease.property_id for lease in running} <= names.keys()):
            raise Unread("Buildium's leases name tenants or properties that its other lists lack.")
        everyone = [*people.tenants(tenants, leases, balances, names), *people.applicants(applicants, units, names)]
        return [
            Listing("properties", list(_properties(rentals, names)), complete=True),
            Listing("units", list(_units(units, adverts, running, rentals, names)), complete=True),
            Listing("people", everyone, complete=True),
            Listing("work-orders", list(_work_orders(tasks, leases, names)), complete=False),
        ]

    def check(self) -> str:
        """For `clara doctor`: ask for one record of every list, and change nothing."""
        with closing(Client(self._settings)) as client:
            shapes = (Rental, Unit, Advert, Tenant, Lease, Balance, Applicant, Task)
            totals = {shape: client.page(shape, 0, 1)[1] for shape in shapes}
        writing = "on, and is not tried here" if self._settings.buildium_write else "off"
        counts = f"properties: {totals[Rental]:,}, tenants: {totals[Tenant]:,}"
        return f"every list can be read ({counts}); writing is {writing}"


def _names(rentals: Mapping[int, Rental]) -> dict[int, str]:
    """A property is known by its name. Namesakes get their ids too, or one's residents would pass for the other's."""
    alike = Counter(rental.name.casefold() for rental in rentals.values() if rental.is_active)

    def is_plain(rental: Rental) -> bool:
        return bool(rental.name) and alike[rental.name.casefold()] == rental.is_active

    return {id_: r.name if is_plain(r) else f"{r.name}, Buildium {id_}" for id_, r in rentals.items()}


def _properties(rentals: Mapping[int, Rental], names: Mapping[int, str]) -> Iterator[Row]:
    for rental in rentals.values():
        where = {"address": rental.address.address_line1, "state": rental.address.state} if rental.address else {}
        if rental.is_active:
            yield {"name": names[rental.id], **where}


def _units(
    units: Mapping[int, Unit],
    adverts: Mapping[int, Advert],
    running: Sequence[Lease],
    rentals: Mapping[int, Rental],
    names: Mapping[int, str],
) -> Iterator[Row]:
    """Only a home that the office advertises is available: an empty one may be a model, or not fit to let."""
    let = {lease.unit_id for lease in running}
    promised = {lease.unit_id for lease in running if lease.lease_status == "Future"}
    for unit in units.values():
        if not (unit.unit_number and unit.property_id in names):
            continue
        advert = adverts.get(unit.id) if rentals[unit.property_id].is_active and unit.id not in promised else None
        yield {
            "property": names[unit.property_id],
            "unit": unit.unit_number,
            "beds": words.BEDS.get(unit.unit_bedrooms),
            "baths": words.BATHS.get(unit.unit_bathrooms),
            "sqft": unit.unit_size or None,
            "rent": people.dollars((advert.rent if advert else unit.market_rent) or None),
            "available_on": advert.available_date if advert else None,
            "status": "available" if advert else "leased" if unit.is_unit_occupied or unit.id in let else "off_market",
        }


def _work_orders(tasks: Mapping[int, Task], leases: Mapping[int, Lease], names: Mapping[int, str]) -> Iterator[Row]:
    """A request is told to whoever lives in its unit, so one from a lease that has ended names no unit."""
    for _, task in sorted(tasks.items()):
        lease = leases.get(task.unit_agreement.id) if task.unit_agreement else None
        if lease and task.property and task.property.id == lease.property_id and lease.property_id in names:
            yield {
                "property": names[lease.property_id],
                "number": str(task.id),
                "status": words.PROGRESS[task.task_status].value,
                "unit": lease.unit_number if lease.lease_status == "Active" else "",
                "description": task.title,
            }
