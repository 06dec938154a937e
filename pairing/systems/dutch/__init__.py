"""The FIDE Dutch system (Handbook C.04.3, 2026). Bare article numbers are from there."""

from pairing.systems.dutch.arbiter import ChecklistRow, checklist
from pairing.systems.dutch.entrants import Float
from pairing.systems.dutch.system import Dutch

__all__ = ["ChecklistRow", "Dutch", "Float", "checklist"]
