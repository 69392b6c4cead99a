"""What can go wrong in a room."""


class RoomError(Exception):
    """`kind` is one of the names below; the message is for the user."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


NOT_FOUND = "not_found"
BAD_TOKEN = "bad_token"  # noqa: S105
FORBIDDEN = "forbidden"
CONFLICT = "conflict"
THROTTLED = "throttled"
STORAGE = "storage"

NO_ROOM = "there is no room with this code; it may have been deleted"
