"""The small closed sets of words that every part of Clara shares."""

from enum import StrEnum
from typing import Literal

Language = Literal["en", "es"]


class Channel(StrEnum):
    EMAIL = "email"
    CHAT = "chat"
    TEXT = "text"
    CALL = "call"
    PMS = "pms"  # outward only, to the property-management system


class Mode(StrEnum):
    SUPERVISED = "supervised"
    LIVE = "live"
    OFF = "off"


class Role(StrEnum):
    ADMIN = "admin"
    MANAGER = "manager"
    LEASING = "leasing"
    MAINTENANCE = "maintenance"
    ACCOUNTING = "accounting"


class Stage(StrEnum):
    PROSPECT = "prospect"
    APPLICANT = "applicant"
    INCOMING = "incoming"
    RESIDENT = "resident"
    FORMER = "former"
    VENDOR = "vendor"


class Audience(StrEnum):
    PUBLIC = "public"
    RESIDENTS = "residents"
    STAFF = "staff"


class Urgency(StrEnum):
    NORMAL = "normal"
    URGENT = "urgent"
    EMERGENCY = "emergency"


class Hazard(StrEnum):
    GAS = "gas"
    FIRE = "fire"
    FLOOD = "flood"
    CARBON_MONOXIDE = "carbon_monoxide"
    NO_HEAT = "no_heat"
    BREAK_IN = "break_in"  # also violence, and threats of it
    MEDICAL = "medical"
    SELF_HARM = "self_harm"
    DANGER = "danger"  # any other: live wires, a collapse, someone trapped


class Service(StrEnum):
    """What many homes can lose at once. No heat is a `Hazard`."""

    POWER = "power"
    WATER = "water"
    HOT_WATER = "hot_water"
    INTERNET = "internet"
    ELEVATOR = "elevator"
    COOLING = "cooling"
    GATE = "gate"
    LAUNDRY = "laundry"


class MatterKind(StrEnum):
    QUESTION = "question"  # policy could have answered it
    PERSONAL = "personal"  # their own account, a negotiation, a dispute, an accommodation
    REQUEST = "request"  # the office is to do something for them
    NOTICE = "notice"  # to vacate, or a renewal's acceptance
    DOCUMENT = "document"
    INVOICE = "invoice"
    OFFICIAL = "official"  # a court's, a city's or a utility's notice
    LEGAL = "legal"  # a lawyer's letter
    HUMAN = "human"  # they asked for a person, or left a message for one
    REPAIR = "repair"
    EMERGENCY = "emergency"
    CLAIM = "claim"  # someone unknown says that they live here
    APPROVAL = "approval"  # an answer that Clara chose, waiting for SEND
    SCREENING = "screening"  # a policy that the fair-housing screen could not clear
    UNPLACED = "unplaced"  # the property is unknown
    DIRECT = "direct"  # a reply to a colleague's own mail


class MessageKind(StrEnum):
    MESSAGE = "message"
    AUTO_REPLY = "auto_reply"
    BOUNCE = "bounce"
    RECEIPT = "receipt"
    REACTION = "reaction"
    BULK = "bulk"
    UNREADABLE = "unreadable"
