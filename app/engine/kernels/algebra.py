"""Small dense linear algebra. numba's own needs SciPy, and allocates at every call."""

import numpy as np

from app.engine.kernels.jit import Floats, inline, routine


@inline
def copy(source: Floats, target: Floats) -> None:
    for i in range(len(source)):
        target[i] = source[i]


@inline
def move(start: Floats, amount: float, direction: Floats, end: Floats) -> None:
    for i in range(len(start)):
        end[i] = start[i] + amount * direction[i]


@inline
def length(vector: Floats) -> float:
    square = 0.0
    for i in range(len(vector)):
        square += vector[i] ** 2
    return float(np.sqrt(square))


@inline
def scaled_length(vector: Floats, scale: Floats) -> float:
    square = 0.0
    for i in range(len(vector)):
        square += (vector[i] * scale[i]) ** 2
    return float(np.sqrt(square))


@inline
def scaled_distance(a: Floats, b: Floats, scale: Floats) -> float:
    square = 0.0
    for i in range(len(a)):
        square += ((a[i] - b[i]) * scale[i]) ** 2
    return float(np.sqrt(square))


@routine
def times(matrix: Floats, vector: Floats) -> Floats:
    product = np.zeros(len(matrix))
    for i in range(len(matrix)):
        for j in range(len(vector)):
            product[i] += matrix[i, j] * vector[j]
    return product


@inline
def largest(matrix: Floats) -> float:
    size = 0.0
    for i in range(matrix.shape[0]):
        for j in range(matrix.shape[1]):
            size = max(size, abs(matrix[i, j]))
    return size


@routine
def solve(matrix: Floats, ridge: float, floor: float, vector: Floats, answer: Floats) -> bool:
    """Solve (matrix + ridge · I) answer = vector by Cholesky's method.

    False if a pivot is not above `floor`: the matrix is then not safely positive definite.
    """
    count = len(vector)
    lower = np.empty((count, count))
    for i in range(count):
        for j in range(i + 1):
            left = matrix[i, j] + (ridge if i == j else 0.0)
            for k in range(j):
                left -= lower[i, k] * lower[j, k]
            if i == j and not left > floor:
                return False
            lower[i, j] = np.sqrt(left) if i == j else left / lower[j, j]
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
