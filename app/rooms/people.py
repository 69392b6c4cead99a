"""Making rooms, and letting people in and out."""

import secrets
import unicodedata
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select, update

from app.rooms.access import digest, find_room, new_code, new_token
from app.rooms.errors import CONFLICT, FORBIDDEN, NOT_FOUND, RoomError
from app.rooms.journal import announce, begin_change
from app.rooms.rounds import begin_round
from app.rooms.tables import members, rooms
from app.settings import settings


def create_room(db: Connection, origin: str, first_round: dict[str, Any]) -> dict[str, str]:
    if db.scalars(select(func.count()).select_from(rooms)).one() >= settings.max_rooms:
        raise RoomError(
            CONFLICT, f"this server holds its limit of {settings.max_rooms:,} rooms; delete one"
        )
    while find_room(db, code := new_code()):
        continue
    token, key = new_token(), secrets.token_urlsafe(9)
    room = insert(rooms).values(
        code=code, token_hash=digest(token), key=key, origin_hash=digest(key + origin)
    )
    begin_round(db, db.scalars(room.returning(rooms.c.id)).one(), first_round)
    return {"code": code, "token": token}


def delete_room(db: Connection, room: int) -> None:
    db.execute(delete(rooms).where(rooms.c.id == room))


def set_lock(db: Connection, room: int, locked: bool) -> None:
    announce(db, begin_change(db, room), "lock", locked=locked)
    db.execute(update(rooms).where(rooms.c.id == room).values(locked=locked))


def set_address(db: Connection, room: int, address: str | None) -> None:
    db.execute(update(rooms).where(rooms.c.id == room).values(address=address))


def join(db: Connection, room_id: int, name: str, origin: str) -> dict[str, Any]:
    room, here = begin_change(db, room_id), members.c.room == room_id
    if room.locked:
        raise RoomError(FORBIDDEN, "this room is locked; ask the presenter to open it")
    if db.scalars(select(func.count()).where(here)).one() >= settings.max_members:
        raise RoomError(
            CONFLICT, f"this room is full, at its limit of {settings.max_members:,} members"
        )
    # Names that look the same on a leaderboard count as the same.
    folded = (
        unicodedata.normalize("NFKC", name).casefold().replace("\u200c", "").replace("\u200d", "")
    )
    if db.execute(select(members.c.id).where(here, members.c.folded_name == folded)).first():
        raise RoomError(CONFLICT, "someone in this room has that name already; choose another")
    token = new_token()
    member = insert(members).values(
        room=room_id,
        name=name,
        folded_name=folded,
        token_hash=digest(token),
        origin_hash=digest(room.key + origin),
    )
    number = db.scalars(member.returning(members.c.id)).one()
    announce(db, room, "joined", id=number, name=name)
    return {"id": number, "name": name, "token": token}


def remove(db: Connection, room_id: int, member: int) -> None:
    room = begin_change(db, room_id)
    gone = delete(members).where(members.c.room == room_id, members.c.id == member)
    if (name := db.scalar(gone.returning(members.c.name))) is None:
        raise RoomError(NOT_FOUND, "there is no such member in this room")
    announce(db, room, "removed", id=member, name=name)
