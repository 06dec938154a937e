"""A hall of 2,000 phones against a real server on loopback."""
