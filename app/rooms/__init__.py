"""Workshop rooms: their storage, their rules and their news. No HTTP."""
