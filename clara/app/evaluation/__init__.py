"""`clara eval`: replay a labelled set through the real loop, in a throwaway office that sends nothing.

`cases` reads the set, `rehearsal` is the office, `scoring` plays each case, and `report` holds the floors.
"""
