"""The web app: people, storage, time and pages. The rules of tournaments are in `pairing`."""
