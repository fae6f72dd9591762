"""What texting needs decided: `consent` (STOP and START), `colleagues` (which matter a colleague's text is
about), `hours` (when a person may be texted) and `length` (what fits in a text)."""
