"""What Clara stores: the office, people, messages, wakes, matters, policies and the outbox."""

from clara.records.access import Key, KeyKind
from clara.records.announcements import Announcement
from clara.records.connections import Cursor, Fault
from clara.records.erasures import Erasure
from clara.records.leads import Lead, LeadEnd
from clara.records.leasing import Tour, TourState, Unit, UnitStatus
from clara.records.matters import (
    UNANSWERED,
    Asker,
    Event,
    Fate,
    Matter,
    MatterEvent,
    Question,
    StaffReport,
    State,
    Suggestion,
)
from clara.records.messages import Attachment, Awaited, Message
from clara.records.office import Company, Property, Staff, StaffAlias
from clara.records.outbox import SENT, UNDER_WAY, Delivery, Outgoing, Prompt, Purpose, Transfer, TurnedBack
from clara.records.people import Contact, Person, Suppression, WorkOrder
from clara.records.pms_reads import PmsRead, ReadState
from clara.records.policies import NEVER_APPROVED, Apart, Policy, PolicyForm, PolicyVersion, Standing, Wording
from clara.records.raw_mail import RawMail
from clara.records.resident_requests import ResidentRequest
from clara.records.sent_forms import SentForm
from clara.records.usage import Usage
from clara.records.vocabulary import (
    Audience,
    Channel,
    Hazard,
    Language,
    MatterKind,
    MessageKind,
    Mode,
    Role,
    Service,
    Stage,
    Urgency,
)
from clara.records.wakes import Reread, Wake, WakeKind, WakeState

__all__ = [
    "NEVER_APPROVED",
    "SENT",
    "UNANSWERED",
    "UNDER_WAY",
    "Announcement",
    "Apart",
    "Asker",
    "Attachment",
    "Audience",
    "Awaited",
    "Channel",
    "Company",
    "Contact",
    "Cursor",
    "Delivery",
    "Erasure",
    "Event",
    "Fate",
    "Fault",
    "Hazard",
    "Key",
    "KeyKind",
    "Language",
    "Lead",
    "LeadEnd",
    "Matter",
    "MatterEvent",
    "MatterKind",
    "Message",
    "MessageKind",
    "Mode",
    "Outgoing",
    "Person",
    "PmsRead",
    "Policy",
    "PolicyForm",
    "PolicyVersion",
    "Prompt",
    "Property",
    "Purpose",
    "Question",
    "RawMail",
    "ReadState",
    "Reread",
    "ResidentRequest",
    "Role",
    "SentForm",
    "Service",
    "Staff",
    "StaffAlias",
    "StaffReport",
    "Stage",
    "Standing",
    "State",
    "Suggestion",
    "Suppression",
    "Tour",
    "TourState",
    "Transfer",
    "TurnedBack",
    "Unit",
    "UnitStatus",
    "Urgency",
    "Usage",
    "Wake",
    "WakeKind",
    "WakeState",
    "Wording",
    "WorkOrder",
]
