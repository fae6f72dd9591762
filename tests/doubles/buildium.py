"""A double of Buildium's API: its lists, paging and rate limit, and resident requests."""

import json
import time
from collections import deque

from clara import clock
from tests.servers.https import Https, Response

CLIENT_ID, SECRET = "the-client-id", "the-client-secret"
TAX_ID, BORN = "078-05-1120", "1984-06-17"
RENTALS, UNITS, LISTINGS = "/v1/rentals", "/v1/rentals/units", "/v1/rentals/units/listings"
TENANTS, LEASES, BALANCES = "/v1/leases/tenants", "/v1/leases", "/v1/leases/outstandingbalances"
APPLICANTS, REQUESTS = "/v1/applicants", "/v1/tasks/residentrequests"
REQUIRED = {"Title", "UnitAgreementId", "RequestedByEntityId", "TaskStatus", "Priority"}
HANG_UP = "hang up"


def error(status, message="That did not work.", headers=None):
    return Response(status, {"UserMessage": message, "ErrorCode": None, "Errors": []}, headers or {})


def _contact(name, email, phones):
    first, _, last = name.partition(" ")
    numbers = [{"Number": number, "Type": kind} for kind, number in phones.items()]
    return {"FirstName": first, "LastName": last, "Email": email, "PhoneNumbers": numbers}


class Buildium(Https):
    def __init__(self, tls):
        super().__init__(tls)
        self.lists = {path: [] for path in (RENTALS, UNITS, LISTINGS, TENANTS, LEASES, BALANCES, APPLICANTS, REQUESTS)}
        self.a_second = 10
        self.throttled = 0
        self.forbidden = set()  # (method, path), for want of the key's permission
        self.failures = {}  # by (method, path): a Response or HANG_UP to give once each, doing nothing
        self.afterwards = []  # the same, to give once a resident request has been made
        self.before_each = lambda request: None
        self.exchanges = []  # each request, with its response
        self._times = deque()

    @property
    def settings(self):
        return {"buildium_client_id": CLIENT_ID, "buildium_client_secret": SECRET, "buildium_url": self.url}

    @property
    def tasks(self):
        return self.lists[REQUESTS]

    def add(self, path, **fields):
        """Every list is numbered from 1, so an id alone says nothing of its kind."""
        self.lists[path].append(record := {"Id": len(self.lists[path]) + 1, **fields})
        return record

    def rental(self, name, **more):
        address = {"AddressLine1": "1200 Juniper Street", "City": "Denver", "State": "CO", "Country": "UnitedStates"}
        return self.add(RENTALS, **{"Name": name, "IsActive": True, "Address": address} | more)

    def unit(self, rental, number, **more):
        usual = {"UnitBedrooms": "TwoBed", "UnitBathrooms": "OnePointFiveBath", "UnitSize": 880, "MarketRent": 1700.0}
        return self.add(UNITS, PropertyId=rental["Id"], UnitNumber=number, **usual | {"IsUnitOccupied": False} | more)

    def advertise(self, unit, rent, available):
        about = {"Unit": {"Id": unit["Id"], "UnitNumber": unit["UnitNumber"]}, "Property": {"Id": unit["PropertyId"]}}
        self.lists[LISTINGS].append({"ListingDate": "2027-02-01", "Rent": rent, "AvailableDate": available, **about})

    def tenant(self, name, email, **phones):
        private = {"TaxId": TAX_ID, "DateOfBirth": BORN, "Comment": None, "AlternateEmail": None}
        return self.add(TENANTS, **_contact(name, email, phones), **private)

    def lease(self, unit, *tenants, status="Active", rent=1700.0, owes=0, **more):
        standing = {"Active": "Current", "Past": "MovedOut", "Future": "Future"}[status]
        unit["IsUnitOccupied"] |= status == "Active"
        where = {"PropertyId": unit["PropertyId"], "UnitId": unit["Id"]}
        terms = {
            "LeaseFromDate": "2026-08-01",
            "LeaseToDate": "2027-07-31",
            "LeaseType": "Fixed",
            "TermType": "Standard",
        }
        lease = self.add(
            LEASES,
            **where | terms | more,
            UnitNumber=unit["UnitNumber"],
            LeaseStatus=status,
            AccountDetails={"Rent": rent, "SecurityDeposit": None},
            Tenants=[{"Id": tenant["Id"], "Status": standing, "MoveInDate": None} for tenant in tenants],
            CurrentTenants=list(tenants) if status == "Active" else [],
        )
        self.lists[BALANCES].append({"LeaseId": lease["Id"], "TotalBalance": owes, **where})
        return lease

    def applicant(self, name, email, unit, status):
        where = {"PropertyId": unit["PropertyId"], "UnitId": unit["Id"]}
        return self.add(APPLICANTS, **_contact(name, email, {}), **where, Status=status)

    def task(self, lease, title, status="New", **more):
        return self.add(
            REQUESTS,
            **{"Id": len(self.tasks) + 501, "Priority": "Normal", "Description": None} | more,
            Title=title,
            TaskStatus=status,
            Property={"Id": lease["PropertyId"], "Type": "Rental"},
            UnitId=lease["UnitId"],
            UnitAgreement={"Id": lease["Id"], "Type": "Lease"},
            LastUpdatedDateTime=f"{clock.now():%Y-%m-%dT%H:%M:%SZ}",
        )

    def answer(self, request):
        self.before_each(request)
        response = self._refusal(request) or self._serve(request)
        if response == HANG_UP:
            return None
        if isinstance(response.body, list):
            response.body = json.dumps(response.body).encode()
        self.exchanges.append((request, response))
        return response

    def _refusal(self, request):
        now, call = time.monotonic(), (request.method, request.path)
        while self._times and self._times[0] <= now - 1:
            self._times.popleft()
        if len(self._times) >= self.a_second:
            self.throttled += 1
            return error(429)
        self._times.append(now)
        if (request.headers["x-buildium-client-id"], request.headers["x-buildium-client-secret"]) != (
            CLIENT_ID,
            SECRET,
        ):
            return error(401)
        if call in self.forbidden:
            return error(403)
        if sum(len(name) + len(value) + 2 for name, value in request.query.items()) > 4096:
            return error(500)
        if any(name != name.lower() and name.lower() in ("limit", "offset") for name in request.query):
            return error(404)
        return self.failures[call].pop(0) if self.failures.get(call) else None

    def _serve(self, request):
        if (request.method, request.path) == ("POST", REQUESTS):
            return self._open(request)
        if request.method == "GET" and request.path in self.lists:
            return self._page(request.path, request.query)
        found = [task for task in self.tasks if request.path == f"{REQUESTS}/{task['Id']}"]
        return Response(200, dict(found[0])) if found and request.method == "GET" else error(404)

    def _page(self, path, query):
        records, offset, limit = self.lists[path], int(query.get("offset", 0)), int(query.get("limit", 50))
        if not 0 < limit <= 1000:
            return error(422)
        if path == BALANCES:
            records = [record for record in records if record["TotalBalance"] > 0]
        if path == REQUESTS:
            lease, since = query.get("unitagreementid"), query.get("lastupdatedfrom", "")
            records = [task for task in records if lease in (None, str(task["UnitAgreement"]["Id"]))]
            records = [task for task in records if task["LastUpdatedDateTime"] >= since]
        return Response(200, records[offset : offset + limit], {"X-Total-Count": len(records)})

    def _open(self, request):
        if request.headers["Content-Type"] != "application/json":
            return error(415)
        asked = json.loads(request.body)
        if not asked.keys() >= REQUIRED or not 0 < len(asked["Title"]) <= 127:
            return error(422)
        leases = [lease for lease in self.lists[LEASES] if lease["Id"] == asked["UnitAgreementId"]]
        if not any(tenant["Id"] == asked["RequestedByEntityId"] for lease in leases for tenant in lease["Tenants"]):
            return error(422)
        kept = {name: asked.get(name) for name in ("Description", "Priority", "IsEntryPermittedByResident")}
        by = {"Type": "RentalTenant", "Id": asked["RequestedByEntityId"]}
        task = self.task(leases[0], asked["Title"], asked["TaskStatus"], RequestedByUserEntity=by, **kept)
        return self.afterwards.pop(0) if self.afterwards else Response(201, dict(task))
