"""The limits that the Go formats share."""

from pairing.errors import TooLargeError

MAX_PLAYERS = 9999
MAX_ROUNDS = 200


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise TooLargeError(f"{what} can have at most {limit // 10**6} MB.")


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise TooLargeError(f"An event can have at most {limit:,} {things}.")
