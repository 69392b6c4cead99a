"""The maths, with no HTTP in it.

>>> from app.engine import Landscape, Problem, Run, Training
>>> problem = Problem([[1, 1], [1, -1]], [2, 0], activation="linear", bias=False)
>>> Run(Landscape(problem), Training(start=[0, 0])).finish().status
'global_minimum'
"""

from app.engine.landscape import Landscape
from app.engine.problem import InputError, Problem
from app.engine.run import Run
from app.engine.training import Optimizer, Training

__all__ = ["InputError", "Landscape", "Optimizer", "Problem", "Run", "Training"]
