"""The pages that an event's organisers run it from."""
