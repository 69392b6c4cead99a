"""Codes, tokens, and who may do what. Only a token's hash is ever stored."""

import hashlib
import re
import secrets
import unicodedata
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select

from app.rooms.errors import NO_ROOM, NOT_FOUND, RoomError
from app.rooms.tables import members, rooms

# No vowels, so that no code is a word, and nothing that is easily misread on a projector.
CODE_LETTERS, CODE_LENGTH = "CDFHJKMNPRTVWX34679", 6

_WHO = (
    select(rooms, members.c.id.label("member"), members.c.name)
    .outerjoin(
        members, (members.c.room == rooms.c.id) & (members.c.token_hash == bindparam("hash"))
    )
    .where(rooms.c.code == bindparam("code"))
)


@dataclass(frozen=True)
class Visitor:
    """Someone whose token opens a room."""

    room: int
    round: int
    last_event: int
    member: int | None
    """None for the presenter."""
    name: str | None


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def tidy_code(typed: str) -> str:
    """A code as people type it: in any case, with spaces or dashes."""
    return re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed[:64]).upper())


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    """256 random bits need no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def matches(secret: str | None, expected_digest: str) -> bool:
    return secrets.compare_digest(digest(secret or ""), expected_digest)


def find_room(db: Connection, code: str, token: str | None = None) -> Row[Any] | None:
    """The room, with `member` and `name` if the token is a member's."""
    return db.execute(_WHO, {"code": code, "hash": digest(token or "")}).first()


def room_of(db: Connection, visitor: Visitor) -> Row[Any]:
    room = db.execute(select(rooms).where(rooms.c.id == visitor.room)).first()
    if room is None:
        raise RoomError(NOT_FOUND, NO_ROOM)
    return room


def visitor_of(room: Row[Any] | None, token: str | None) -> Visitor | None:
    if room and (room.member is not None or matches(token, room.token_hash)):
        return Visitor(room.id, room.round, room.last_event, room.member, room.name)
    return None


def is_familiar(db: Connection, room: Row[Any], origin: str) -> bool:
    """Whether the presenter or a member came from this network address."""
    mark = digest(room.key + origin)
    same = select(members.c.id).where(members.c.room == room.id, members.c.origin_hash == mark)
    return mark == room.origin_hash or db.execute(same.limit(1)).first() is not None
