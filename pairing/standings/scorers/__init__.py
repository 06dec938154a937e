"""What players are ranked by first."""
