"""A door: fetching, reading and sending mail, and proving who sent it.

`connect` chooses the way in and the way out from the settings. Each way in is a `sources.Source`, which `inbox`
stores from; each way out is a courier, which sends what `composing` makes. `maildir`, `imap`, `smtp`, `microsoft`
and `sendgrid` are the providers, `hooks` takes what SendGrid posts, and `reading` takes a mail apart.
"""
