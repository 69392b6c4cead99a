"""One thin file per subject: validate, call, encode."""
