"""The one definition of every request and reply."""
