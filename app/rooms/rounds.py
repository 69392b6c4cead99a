"""Rounds, and the runs that members make in them."""

from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, update

from app.rooms.access import Visitor
from app.rooms.errors import BAD_TOKEN, CONFLICT, NO_ROOM, NOT_FOUND, RoomError
from app.rooms.journal import announce, begin_change
from app.rooms.tables import as_dicts, members, rooms, rounds, runs

LEADERS = 20
MOVED_ON = "the room has moved on to another round"
RUN_FIELDS = ("member", "name", "start", "status", "loss", "arrival", "best_arrival")

_THIS_ROUND = (rounds.c.room == bindparam("in_room")) & (rounds.c.round == bindparam("in_round"))
_THIS_RUN = (
    (runs.c.room == bindparam("in_room"))
    & (runs.c.round == bindparam("in_round"))
    & (runs.c.member == bindparam("by"))
)
_ROUND = select(rounds).where(_THIS_ROUND)
_STANDING = (
    select(
        select(rounds.c.revealed).where(_THIS_ROUND).label("revealed"),
        runs.c.attempts,
        runs.c.best_arrival,
    )
    .select_from(members.outerjoin(runs, _THIS_RUN))
    .where(members.c.id == bindparam("by"))
)
_FIRST_RUN, _LATER_RUN = insert(runs), update(runs).where(_THIS_RUN)


def begin_round(db: Connection, room_id: int, settings: dict[str, Any]) -> dict[str, Any]:
    room = begin_change(db, room_id)
    begun = {**settings, "round": room.round + 1, "revealed": False}
    db.execute(insert(rounds).values(room=room_id, **begun))
    db.execute(update(rooms).where(rooms.c.id == room_id).values(round=begun["round"]))
    announce(db, room, "round", **begun)
    return begun


def round_of(db: Connection, room: int, number: int) -> dict[str, Any]:
    found = as_dicts(db.execute(_ROUND, {"in_room": room, "in_round": number}))
    if not found:
        raise RoomError(NOT_FOUND, NO_ROOM)
    return {name: value for name, value in found[0].items() if name != "room"}


def reveal(db: Connection, room_id: int) -> None:
    room = begin_change(db, room_id)
    db.execute(
        update(rounds).where(_THIS_ROUND).values(revealed=True),
        {"in_room": room_id, "in_round": room.round},
    )
    announce(db, room, "reveal", round=room.round)


def save_run(db: Connection, visitor: Visitor, result: dict[str, Any]) -> dict[str, Any]:
    """Keep a run that was computed for the round that the visitor found the room in."""
    room = begin_change(db, visitor.room)
    if room.round != visitor.round:
        raise RoomError(CONFLICT, MOVED_ON)
    place = {"in_room": room.id, "in_round": room.round, "by": visitor.member}
    before = db.execute(_STANDING, place).first()
    if before is None:
        raise RoomError(BAD_TOKEN, "you have been removed from this room")
    if before.revealed:
        raise RoomError(CONFLICT, "this round is over; wait for the next")

    values = {
        **result,
        "event": room.last_event,
        "attempts": (before.attempts or 0) + 1,
        "best_arrival": before.best_arrival,
    }
    arrival = result["arrival"]
    if arrival is not None and (before.best_arrival is None or arrival < before.best_arrival):
        values |= {
            "best_arrival": arrival,
            "best_optimizer": result["optimizer"],
            "best_event": room.last_event,
        }
    if before.attempts:
        db.execute(_LATER_RUN, place | values)
    else:
        db.execute(
            _FIRST_RUN, {"room": room.id, "round": room.round, "member": visitor.member, **values}
        )
    values |= {"member": visitor.member, "name": visitor.name}
    run = {name: values[name] for name in RUN_FIELDS}
    announce(db, room, "run", round=room.round, **run)
    return run


def runs_of(
    db: Connection, room: int, number: int, member: int | None = None
) -> list[dict[str, Any]]:
    """A round's runs, or one member's, in the order that they were made."""
    query = (
        select(runs, members.c.name)
        .join(members)
        .where(runs.c.room == room, runs.c.round == number)
    )
    if member is not None:
        query = query.where(runs.c.member == member)
    return as_dicts(db.execute(query.order_by(runs.c.event)))


def leaderboard(db: Connection, room: int, number: int) -> list[dict[str, Any]]:
    """Fewest steps first; among equals, whoever got there first."""
    query = (
        select(
            runs.c.member,
            members.c.name,
            runs.c.best_arrival.label("arrival"),
            runs.c.best_optimizer.label("optimizer"),
        )
        .join(members)
        .where(runs.c.room == room, runs.c.round == number, runs.c.best_arrival.is_not(None))
        .order_by(runs.c.best_arrival, runs.c.best_event)
    )
    leaders = as_dicts(db.execute(query.limit(LEADERS)))
    arrivals = [leader["arrival"] for leader in leaders]
    return [{"rank": arrivals.index(leader["arrival"]) + 1, **leader} for leader in leaders]
