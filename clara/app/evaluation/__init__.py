"""`clara eval`: play a labelled set through the real loop, in a throwaway office that sends nothing.

`cases` reads the set, `rehearsal` is the office, and `running` plays the cases in it. `scoring` marks single
questions, replies and lessons, `week` marks whole mails, `journeys` one person's days, and `learning` what came of
documents. `measures` holds the floors, and `report` prints.
`recording` is the file of Claude's answers, and `playback` puts it between the SDK and the network.
"""
