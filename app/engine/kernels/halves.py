"""A large table's gradient in two halves, so that a second core can take one of them.

Nobody waits for long. If the partner is late or absent, the run does the second half itself, and
the sums are the same to the bit either way.
"""

import numpy as np

from app.engine.kernels.algebra import copy
from app.engine.kernels.ground import Ground, blocks, pull_blocks
from app.engine.kernels.jit import Floats, inline, kernel, leaf, post, read_post, variable
from app.engine.kernels.lanes import WIDTH, load, store

# The rows of the board that the two share, each on cache lines of its own. ASKED and ANSWERED
# begin with the number of an update, or with GONE. An answer's second number is its error.
ASKED, POINT, ANSWERED, SUMS, SPARE = range(5)
GONE = -1.0
# Below this many cells, handing over half would take as long as it saves.
WORTH_SHARING = 60_000


@inline
def _cells(ground: Ground) -> int:
    """An activation costs about as much as twelve inputs."""
    return ground.size * (len(ground.decay) + 12)


@inline
def halfway(ground: Ground) -> int:
    """The block at which the second half begins: past the last, for a small table."""
    return blocks(ground) // 2 if _cells(ground) >= WORTH_SHARING else blocks(ground)


@kernel
def board_for(ground: Ground) -> Floats:
    """A board with no partner on it yet. It is empty for a table that is not halved."""
    if halfway(ground) == blocks(ground):
        return np.empty((0, 0))
    board = np.zeros((SPARE + 1, (len(ground.decay) + 1) * WIDTH))
    board[ANSWERED, 0] = GONE
    return board


@leaf
def _pull_half(ground: Ground, second: int, w: Floats, sums: Floats) -> float:
    first, past_last = (halfway(ground), blocks(ground)) if second else (0, halfway(ground))
    return pull_blocks(ground, first, past_last, w, sums)


@leaf
def pull_in_halves(ground: Ground, update: int, w: Floats, sums: Floats, board: Floats) -> float:
    """As `pull_blocks`, for all blocks. A partner tells updates apart by their numbers."""
    copy(w, board[POINT, : len(w)])
    post(board[ASKED], update)
    error, answer = _pull_half(ground, variable(0), w, sums), read_post(board[ANSWERED])
    for _ in range(_cells(ground) // 8):
        if answer == update or answer == GONE:  # noqa: SIM109 (they differ in type)
            break
        answer = read_post(board[ANSWERED])
    if answer == update:
        error, others = error + board[ANSWERED, 1], board[SUMS]
    else:
        others = board[SPARE]
        error += _pull_half(ground, variable(1), w, others)
    for at in range(0, len(w) * WIDTH, WIDTH):
        store(sums, at, load(sums, at) + load(others, at))
    return error


@kernel
def assist(ground: Ground, board: Floats) -> None:
    """Be the partner, until the run is over or has stopped asking."""
    done, idle, w = 0.0, 0, board[POINT, : len(ground.decay)]
    post(board[ANSWERED], done)
    while idle < 200_000 + _cells(ground):
        asked, idle = read_post(board[ASKED]), idle + 1
        if asked == GONE:
            break
        if asked != done:
            board[ANSWERED, 1] = _pull_half(ground, variable(1), w, board[SUMS])
            post(board[ANSWERED], asked)
            done, idle = asked, 0
    post(board[ANSWERED], GONE)
