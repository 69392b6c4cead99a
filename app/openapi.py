"""`python -m app.openapi` prints the OpenAPI document, from which the page's types are made."""

import json

from app.main import app

if __name__ == "__main__":
    print(json.dumps(app.openapi()))
