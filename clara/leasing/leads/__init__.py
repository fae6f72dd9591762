"""Leads: who is one (`entries`), their one follow-up (`follow_ups`), and how many come to tour (`figures`)."""

from clara.leasing.leads.entries import (
    end,
    enter,
    is_a_repeat,
    lead_of,
    messages_of,
    other_addresses,
    people_of,
    recognise,
)

__all__ = ["end", "enter", "is_a_repeat", "lead_of", "messages_of", "other_addresses", "people_of", "recognise"]
