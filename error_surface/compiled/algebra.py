"""Small dense linear algebra. numba's own needs SciPy, and allocates at every call."""

import numpy as np

from error_surface.arrays import Floats
from error_surface.compiled.jit import inline, leaf, routine
from error_surface.compiled.lanes import Lanes, like, sqrt
from error_surface.compiled.views import View

# Curvature below this share of the largest is lost in rounding.
FAINT = 1e-11


@leaf
def copy(source: Floats, target: Floats) -> None:
    for i in range(len(source)):
        target[i] = source[i]


@leaf
def move(start: Floats, amount: float, direction: Floats, end: Floats) -> None:
    for i in range(len(start)):
        end[i] = start[i] + amount * direction[i]


@leaf
def norm(vector: Floats) -> float:
    square = 0.0
    for i in range(len(vector)):
        square += vector[i] * vector[i]
    return sqrt(square)


@inline
def scaled_norm(vector: View, scale: Floats) -> Lanes:
    square = like(vector[0], 0.0)
    for i in range(len(scale)):
        square += (vector[i] * scale[i]) * (vector[i] * scale[i])
    return sqrt(square)


@inline
def scaled_distance(a: View, b: View, scale: Floats) -> Lanes:
    square = like(a[0], 0.0)
    for i in range(len(scale)):
        gap = (a[i] - b[i]) * scale[i]
        square += gap * gap
    return sqrt(square)


@routine
def times(matrix: Floats, vector: Floats) -> Floats:
    product = np.empty(len(matrix))
    for i in range(len(matrix)):
        product[i] = 0.0
        for j in range(len(vector)):
            product[i] += matrix[i, j] * vector[j]
    return product


@leaf
def largest(matrix: Floats) -> float:
    size = 0.0
    for i in range(matrix.shape[0]):
        for j in range(matrix.shape[1]):
            size = max(size, abs(matrix[i, j]))
    return size


@routine
def solve(matrix: Floats, ridge: float, least: float, vector: Floats, answer: Floats) -> bool:
    """Solve (matrix + ridge · I) answer = vector by Cholesky's method.

    False if a pivot is not above `least`: the matrix is then not safely positive definite.
    """
    count = len(vector)
    lower = np.empty((count, count))
    for i in range(count):
        for j in range(i + 1):
            left = matrix[i, j] + (ridge if i == j else 0.0)
            for k in range(j):
                left -= lower[i, k] * lower[j, k]
            if i == j and not left > least:
                return False
            lower[i, j] = sqrt(left) if i == j else left / lower[j, j]
    for i in range(count):
        answer[i] = vector[i]
        for k in range(i):
            answer[i] -= lower[i, k] * answer[k]
        answer[i] /= lower[i, i]
    for i in range(count - 1, -1, -1):
        for k in range(i + 1, count):
            answer[i] -= lower[k, i] * answer[k]
        answer[i] /= lower[i, i]
    return True
