"""What users take away: steps as JSON lines or CSV, surfaces as bytes, and runs as code."""
