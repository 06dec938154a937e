"""The usual points and tie-breaks for each kind of event."""

from fractions import Fraction

from pairing.state import Points

POINT_PRESETS = {
    "1-½-0": Points(),
    "3-1-0": Points(win=Fraction(3), draw=Fraction(1)),
    "2-1-0": Points(win=Fraction(2), draw=Fraction(1)),
}

DEFAULT_TIEBREAKS = {
    "tabletop": ("record-wins", "fewest-losses", "heroscape-sos"),
    "swiss": ("BH/C1", "BH", "SB", "DE", "WIN"),
    "round-robin": ("DE", "WIN", "SB", "KS"),
    "keizer": ("PTS", "games-played", "WIN"),
    "mcmahon": ("SOS", "SOSOS"),
    "cards": ("OMW", "GW", "OGW"),
}
