"""Lessons: data files, checked and filled in by the engine. No HTTP."""
