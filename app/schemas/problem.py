"""A neuron and its rows, and what `POST /api/overview` says about them."""

from typing import Annotated, Literal

from pydantic import Field

from app.schemas.base import Number, Reply, Request, Seed
from app.settings import settings

Activation = Literal["linear", "logistic", "tanh", "relu", "softplus"]
Loss = Literal["squared", "cross_entropy"]
Scaling = Literal["none", "center", "standardize", "whiten"]

Name = Annotated[str, Field(max_length=200)]
PerInput = Annotated[
    list[Number], Field(min_length=1, max_length=settings.max_inputs, fail_fast=True)
]
Weights = Annotated[
    list[Number], Field(min_length=1, max_length=settings.max_inputs + 1, fail_fast=True)
]
PER_ROW = Field(min_length=1, max_length=settings.max_rows, fail_fast=True)


class Problem(Request):
    """A neuron and the rows that it should fit. Give `inputs` and `targets`, or `table`."""

    inputs: Annotated[list[PerInput], PER_ROW] | None = None
    """Rows of numbers."""
    targets: Annotated[list[Number], PER_ROW] | None = None
    """One number per row."""
    table: Annotated[str, Field(max_length=64)] | None = None
    """The server's name for rows that it has seen. If it has forgotten them the reply is 409,
    of type `unknown_table`: send `inputs` and `targets` again."""
    activation: Activation
    bias: bool
    """When true, the bias is the last entry of every weight vector."""
    loss: Loss = "squared"
    shift: PerInput | None = None
    """One number per input: x becomes (x − shift) · scale, before `scaling`."""
    scale: PerInput | None = None
    scaling: Scaling = "none"
    weight_decay: Annotated[Number, Field(ge=0)] = 0
    held: Annotated[list[Number | None], Field(max_length=settings.max_inputs + 1)] | None = None
    """One entry per weight: a number holds that weight fixed there, null trains it. Weight
    vectors keep their full length; gradients, Hessians and windows cover the trained weights."""
    skip: Annotated[list[Annotated[int, Field(ge=0)]], Field(max_length=settings.max_rows)] = []
    """Rows that are switched off, counted from 0."""
    holdout: Annotated[Number, Field(ge=0, lt=1)] = 0
    """The share of rows kept out of training, to measure `test_loss` on."""
    holdout_seed: Seed = 0
    names: Annotated[list[Name], Field(max_length=settings.max_inputs)] | None = None
    """The inputs' names, for labels and exports."""
    target_name: Name | None = None


class Point(Reply):
    weights: list[float]
    loss: float


class Best(Point):
    """The lowest error known anywhere, whatever the window."""

    attained: bool
    """False when the error only approaches this as the weights grow without bound."""
    proven: bool


class Curvature(Reply):
    eigenvalues: list[float]
    """Of the Hessian, lowest first."""
    axes: list[list[float]]
    """A unit eigenvector for each eigenvalue, over the trained weights."""
    condition: float | None
    max_learning_rate: float | None
    """2 / λmax: above it, plain descent cannot settle here."""


class Transform(Reply):
    """The neuron sees `(x - offset) @ matrix`."""

    offset: list[float]
    matrix: list[list[float]]


class Curve(Reply):
    """The activation, sampled. Past either end it goes on as a straight line."""

    net: list[float]
    y: list[float]


class OverviewRequest(Request):
    problem: Problem


class Overview(Reply):
    """`POST /api/overview`: what is known of a problem before any training."""

    table: str
    """Send this in place of `inputs` and `targets`."""
    rows: int
    """How many rows are trained on."""
    test_rows: list[int]
    """The rows held out, counted from 0."""
    window: list[list[float]] | None
    """The automatic window; null with only one trained weight."""
    best: Best
    curvature: Curvature
    """At `best`."""
    transform: Transform
    curve: Curve
    troughs: list[float | None]
    """For each of the table's first 1,000 rows, the net at which its error is zero, if any."""
    notes: list[str]
    """Plain sentences, such as that centring without a bias changes what can be fitted."""
