"""What people type, checked for its shape. Whether it is allowed is for the actions to say."""
