"""Every read that takes more than one line of the ORM."""
