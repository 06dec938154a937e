"""File formats: bytes to an event, and back."""
