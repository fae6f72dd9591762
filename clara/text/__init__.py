"""Reading plain text, with no opinion of what to do about it.

`wording` compares words, `sentences` splits a text, `phrasebook` is the notation of every phrase list, and
`classifier` scores a text with weights fitted to examples, helped by the sentence model in `embedding`.
"""
