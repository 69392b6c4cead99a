"""A room as one visitor sees it, and its results as rows."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, select

from app.rooms.access import Visitor, room_of
from app.rooms.polls import poll_of, vote_of
from app.rooms.rounds import RUN_FIELDS, leaderboard, round_of, runs_of
from app.rooms.tables import as_dicts, members, polls, rounds, runs, votes

RESULT_COLUMNS = (
    *("round", "activity", "name", "start", "optimizer", "learning_rate", "status", "loss"),
    *("attempts", "fewest_steps", "best_optimizer", "best_learning_rate"),
    *("question", "answer", "correct"),
)


def state_of(db: Connection, visitor: Visitor, quiet: bool = False) -> tuple[int, dict[str, Any]]:
    """The number of an event, and a state that is at least as new as it."""
    room = room_of(db, visitor)
    current = round_of(db, room.id, room.round)
    everyone = (
        select(members.c.id, members.c.name).where(members.c.room == room.id).order_by(members.c.id)
    )
    made = runs_of(db, room.id, room.round, visitor.member if quiet else None)
    member = None if visitor.member is None else {"id": visitor.member, "name": visitor.name}
    return room.last_event, current | {
        "code": room.code,
        "locked": room.locked,
        "members": [] if quiet else as_dicts(db.execute(everyone)),
        "runs": [{name: run[name] for name in RUN_FIELDS} for run in made],
        "leaderboard": leaderboard(db, room.id, room.round)
        if current["activity"] == "challenge"
        else [],
        "poll": poll_of(db, room.poll),
        "you": {"member": member, "vote": vote_of(db, room.poll, visitor.member)},
    }


def _results(db: Connection, room: int) -> Iterator[dict[str, Any]]:
    in_round = (rounds.c.room == runs.c.room) & (rounds.c.round == runs.c.round)
    made = select(runs, members.c.name, rounds.c.activity).select_from(
        runs.join(members).join(rounds, in_round)
    )
    for run in db.execute(made.where(runs.c.room == room).order_by(runs.c.event)).mappings():
        optimizer, best = run["optimizer"], run["best_optimizer"] or {}
        yield {
            **run,
            "start": str(run["start"]),
            "optimizer": optimizer["name"],
            "learning_rate": optimizer["learning_rate"],
            "fewest_steps": run["best_arrival"],
            "best_optimizer": best.get("name"),
            "best_learning_rate": best.get("learning_rate"),
        }
    cast = select(polls, votes.c.choice, members.c.name).select_from(
        votes.join(polls).join(members)
    )
    for vote in db.execute(cast.where(polls.c.room == room).order_by(polls.c.id, members.c.id)):
        yield {
            "round": vote.round,
            "activity": "poll",
            "name": vote.name,
            "question": vote.question,
            "answer": vote.options[vote.choice],
            "correct": None if vote.answer is None else vote.choice == vote.answer,
        }


def results(db: Connection, room: int) -> list[list[Any]]:
    """A header, then a row for each member's latest run of each round, and for each vote."""
    rows = sorted(_results(db, room), key=lambda row: row["round"])
    return [list(RESULT_COLUMNS), *([row.get(name) for name in RESULT_COLUMNS] for row in rows)]
