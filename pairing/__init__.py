"""The rules of tournaments: pairing, seating, standings and file formats.

Nothing here knows Django, a database or the clock, and all chance comes from a given seed.
"""
