"""The compiled part of the engine. `neuron.py` and `optimizers.py` hold the formulas."""
