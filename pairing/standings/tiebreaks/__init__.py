"""What separates players on equal scores."""
