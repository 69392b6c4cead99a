"""What the Hessian says: its axes, the condition number and the largest stable rate."""

from dataclasses import dataclass

import numpy as np

from app.engine.arrays import Floats, chain
from app.engine.kernels.sample import CURVATURE
from app.engine.landscape import Landscape, remembered

SINGULAR = 1e-14


@dataclass(frozen=True)
class Curvature:
    eigenvalues: Floats
    axes: Floats
    """One eigenvector to a row."""
    condition: float | None
    max_learning_rate: float | None


def _finite(value: float) -> float | None:
    return value if value < np.inf else None


def curvature_of(hessian: Floats) -> Curvature:
    eigenvalues, vectors = np.linalg.eigh(hessian)
    lowest, highest = float(eigenvalues[0]), float(eigenvalues[-1])
    if abs(lowest) < 1e-6 * highest and (diagonal := hessian.diagonal()).min() > 1e-290:
        # Inputs in very different units push the smallest eigenvalue below the rounding of the
        # largest. With the units divided out it can be told from zero, and found by inverting.
        size = np.sqrt(diagonal)
        values, axes = np.linalg.eigh(hessian / size / size[:, None])
        if values[0] > SINGULAR * len(size):
            root = axes / np.sqrt(values) / size[:, None]
            lowest = eigenvalues[0] = (1 / float(np.linalg.norm(root, 2))) ** 2
        elif values[0] > -SINGULAR * len(size):
            lowest = eigenvalues[0] = 0.0
    elif abs(lowest) < SINGULAR * highest:
        lowest = 0.0
    sizes = np.abs(eigenvalues)
    return Curvature(
        eigenvalues=eigenvalues,
        axes=np.ascontiguousarray(vectors.T),
        condition=_finite(float(sizes.max()) / float(sizes.min()))
        if lowest and sizes.min()
        else None,
        max_learning_rate=_finite(2 / highest) if highest > 0 else None,
    )


def curvature_at(landscape: Landscape, w: Floats) -> Curvature:
    return curvature_of(landscape.shapes(w[None])[2][0])


@remembered
def row_stiffness(landscape: Landscape) -> float:
    """The most that any row's error can curve upwards, as d²E/dnet²."""
    if landscape.problem.activation in ("linear", "relu"):
        return 1.0
    if landscape.convex:
        return 0.25
    # The curvature is linear in the target, so the extreme targets bound it.
    nets = np.tile(np.arange(-12, 12, 1 / 16), 2)
    targets = np.repeat([landscape.targets.min(), landscape.targets.max()], len(nets) // 2)
    ground = landscape.ground
    most = float(chain(ground.activation, ground.loss, nets, targets)[CURVATURE].max())
    return 1.01 * most if landscape.squashing else max(1.01 * most, 1.0)


@remembered
def input_stiffness(landscape: Landscape) -> float:
    """The largest eigenvalue of XᵀX / n."""
    x = landscape.fewest_rows[0]
    return float(np.linalg.eigvalsh(x.T @ x)[-1]) / len(x)


def stiffness(landscape: Landscape, batch_size: int | None = None) -> float:
    """A bound on the Hessian's largest eigenvalue, for any weights and any batch of this size."""
    inputs, count = input_stiffness(landscape), len(landscape.x)
    if batch_size and batch_size < count:
        smallest = count % batch_size or batch_size
        squares = np.sort(np.einsum("ij,ij->i", landscape.x, landscape.x))
        inputs = min(float(squares[-smallest:].mean()), inputs * count / smallest)
    return row_stiffness(landscape) * inputs + landscape.problem.weight_decay
