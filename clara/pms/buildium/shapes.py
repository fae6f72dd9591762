"""The fields of Buildium's replies that Clara needs. The rest, such as tax ids and birthdates, are never parsed."""

from datetime import date
from decimal import Decimal
from typing import Annotated, ClassVar, Literal, TypeVar

from pydantic import AliasPath, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_pascal

T = TypeVar("T")
Text = Annotated[str, BeforeValidator(lambda text: text or ""), Field(default="")]
Many = Annotated[list[T], BeforeValidator(lambda items: items or []), Field(default_factory=list)]


class Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_pascal, hide_input_in_errors=True, str_strip_whitespace=True)


class Record(Shape):
    path: ClassVar[str]  # where they are listed
    plural: ClassVar[str]  # as an error names them

    id: int


class Reference(Shape):
    id: int


class Address(Shape):
    address_line1: Text
    state: Text


class Rental(Record):
    path, plural = "/v1/rentals", "properties"

    name: Text
    is_active: bool = True
    address: Address | None = None


class Unit(Record):
    path, plural = "/v1/rentals/units", "units"

    property_id: int
    unit_number: Text
    unit_bedrooms: Text
    unit_bathrooms: Text
    unit_size: int | None = None
    market_rent: Decimal | None = None
    is_unit_occupied: bool | None = None


class Advert(Record):
    """What Buildium calls a listing. It has no id but its unit's."""

    path, plural = "/v1/rentals/units/listings", "listings"

    id: int = Field(validation_alias=AliasPath("Unit", "Id"))
    rent: Decimal
    available_date: date


class Phone(Shape):
    number: Text
    type: Text


class Someone(Record):
    first_name: Text
    last_name: Text
    email: Text
    alternate_email: Text
    phone_numbers: Many[Phone]


class Tenant(Someone):
    path, plural = "/v1/leases/tenants", "tenants"


class Applicant(Someone):
    path, plural = "/v1/applicants", "applicants"

    property_id: int | None = None
    unit_id: int | None = None
    status: Text


class Tenancy(Reference):
    status: Literal["MovedOut", "Current", "Future"] = "Current"
    move_in_date: date | None = None


class Lease(Record):
    path, plural = "/v1/leases", "leases"

    property_id: int
    unit_id: int
    unit_number: Text
    lease_status: Literal["Active", "Past", "Future"]
    lease_type: Text
    term_type: Text
    lease_from_date: date | None = None
    lease_to_date: date | None = None
    rent: Decimal | None = Field(None, validation_alias=AliasPath("AccountDetails", "Rent"))
    tenants: Many[Tenancy]
    current_tenants: Many[Tenancy]


class Balance(Record):
    path, plural = "/v1/leases/outstandingbalances", "balances"

    id: int = Field(alias="LeaseId")
    total_balance: Decimal


class Task(Record):
    path, plural = "/v1/tasks/residentrequests", "resident requests"

    title: Text
    description: Text
    task_status: Literal["New", "InProgress", "Completed", "Deferred", "Closed"]
    property: Reference | None = None
    unit_agreement: Reference | None = None
