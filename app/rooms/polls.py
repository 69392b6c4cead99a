"""Prediction polls. Nobody sees the answer or the tally before the reveal."""

from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from app.engine import InputError
from app.rooms.access import Visitor
from app.rooms.errors import CONFLICT, RoomError
from app.rooms.journal import announce, begin_change
from app.rooms.tables import polls, rooms, votes


def poll_of(db: Connection, number: int | None) -> dict[str, Any] | None:
    poll = db.execute(select(polls).where(polls.c.id == number)).first() if number else None
    if poll is None:
        return None
    counted = (
        select(votes.c.choice, func.count()).where(votes.c.poll == number).group_by(votes.c.choice)
    )
    counts = {choice: count for choice, count in db.execute(counted)}  # noqa: C416
    tally = [counts.get(choice, 0) for choice in range(len(poll.options))]
    return {
        "id": poll.id,
        "question": poll.question,
        "options": poll.options,
        "votes": sum(tally),
        "revealed": poll.revealed,
        "answer": poll.answer if poll.revealed else None,
        "tally": tally if poll.revealed else None,
    }


def vote_of(db: Connection, poll: int | None, member: int | None) -> int | None:
    choice: int | None = db.scalar(
        select(votes.c.choice).where(votes.c.poll == poll, votes.c.member == member)
    )
    return choice


def _show(db: Connection, room: Row[Any], number: int | None) -> dict[str, Any] | None:
    db.execute(update(rooms).where(rooms.c.id == room.id).values(poll=number))
    poll = poll_of(db, number)
    announce(db, room, "poll", poll=poll)
    return poll


def _begin_change(db: Connection, room_id: int, number: int) -> Row[Any]:
    room = begin_change(db, room_id)
    if room.poll != number:
        raise RoomError(CONFLICT, "that poll is not the one on show")
    return room


def ask(
    db: Connection, room_id: int, question: str, options: list[str], answer: int | None
) -> dict[str, Any] | None:
    if answer is not None and answer >= len(options):
        raise InputError("answer", f"answer is an option's place, from 0 to {len(options) - 1}")
    room = begin_change(db, room_id)
    poll = insert(polls).values(
        room=room_id, round=room.round, question=question, options=options, answer=answer
    )
    return _show(db, room, db.scalars(poll.returning(polls.c.id)).one())


def reveal(db: Connection, room_id: int, number: int) -> dict[str, Any] | None:
    room = _begin_change(db, room_id, number)
    db.execute(update(polls).where(polls.c.id == number).values(revealed=True))
    return _show(db, room, number)


def dismiss(db: Connection, room_id: int, number: int) -> None:
    _show(db, _begin_change(db, room_id, number), None)


def vote(db: Connection, visitor: Visitor, number: int, choice: int) -> None:
    room, poll = _begin_change(db, visitor.room, number), poll_of(db, number)
    if poll is None or poll["revealed"]:
        raise RoomError(CONFLICT, "the answer is out, so voting is over")
    if choice >= len(poll["options"]):
        raise InputError(
            "choice", f"choice is an option's place, from 0 to {len(poll['options']) - 1}"
        )
    changed = db.execute(
        delete(votes).where(votes.c.poll == number, votes.c.member == visitor.member)
    ).rowcount
    db.execute(insert(votes).values(poll=number, member=visitor.member, choice=choice))
    announce(db, room, "votes", poll=number, votes=poll["votes"] + 1 - changed)
