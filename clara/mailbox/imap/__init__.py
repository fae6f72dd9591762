"""Reading a mailbox over IMAP, changing nothing in it.

`account` signs in, `progress` knows how far each folder has been read, `fetching` downloads what is new,
and `watch` waits in IDLE for more.
"""
