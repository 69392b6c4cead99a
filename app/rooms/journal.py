"""Each change to a room is one transaction, which also writes the event that tells of it."""

from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from app.rooms.errors import NO_ROOM, NOT_FOUND, RoomError
from app.rooms.tables import events, rooms

# A stream that has missed more than this starts again from the room's whole state.
KEPT_EVENTS = 2000

_BEGIN = (
    update(rooms)
    .where(rooms.c.id == bindparam("room"))
    .values(last_event=rooms.c.last_event + 1)
    .returning(rooms)
)
_ADD = insert(events)


class Event(NamedTuple):
    number: int
    type: str
    data: str


def begin_change(db: Connection, room: int) -> Row[Any]:
    """Take the room's next event number. That locks it, so changes are made in that order."""
    locked = db.execute(_BEGIN, {"room": room}).first()
    if locked is None:
        raise RoomError(NOT_FOUND, NO_ROOM)
    return locked


def announce(db: Connection, room: Row[Any], kind: str, **fields: object) -> None:
    data = orjson.dumps({"type": kind, **fields}).decode()
    db.execute(_ADD, {"room": room.id, "number": room.last_event, "type": kind, "data": data})
    if room.last_event % 100 == 0:
        db.execute(
            delete(events).where(
                events.c.room == room.id, events.c.number <= room.last_event - KEPT_EVENTS
            )
        )


def events_after(db: Connection, room: int, number: int) -> list[Event]:
    query = select(events.c.number, events.c.type, events.c.data).where(
        events.c.room == room, events.c.number > number
    )
    return [Event(*row) for row in db.execute(query.order_by(events.c.number))]


def news(db: Connection, seen: dict[int, int]) -> dict[int, list[Event]]:
    """For each of these rooms that still exists, its events after the one seen."""
    latest = db.execute(select(rooms.c.id, rooms.c.last_event).where(rooms.c.id.in_(seen))).all()
    return {
        room: events_after(db, room, seen[room]) if last > seen[room] else []
        for room, last in latest
    }
