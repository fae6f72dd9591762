"""Keeping the records in step with the property-management system, by the same rules as an import.

`running` starts each read, `parts` makes tables of it, and `applying` imports them together or not at all, asking
`cut_off` whether a roll is whole. `outcomes` records how it went and asks or tells a manager, and `status` sums that up
for the desk and `clara doctor`.
"""

from clara.admin.sync.applying import Synced
from clara.admin.sync.running import run, run_due, run_waiting

__all__ = ["Synced", "run", "run_due", "run_waiting"]
