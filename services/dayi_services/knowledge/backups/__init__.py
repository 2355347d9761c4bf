"""Every bot, with its settings, keys and history, in one file; and back.

A backup is a zip file of a SQLite database, whichever database it came from, and of the admin key's digest. The
migrations that upgrade a home therefore upgrade an older backup too. Releases are left out, and trained again.
"""

DATABASE, ADMIN_DIGEST = "dayi.sqlite", "admin-key.sha256"  # the members
