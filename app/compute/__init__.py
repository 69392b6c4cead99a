"""Between requests and the engine: limits, caches, and taking turns on the cores. No HTTP."""
