import re

from pydantic import TypeAdapter

from app.main import app
from app.routes import explain, problems, studies, surface, train


def test_every_example_runs_and_its_reply_fits_the_schema(client):
    models = {
        route.path: route.response_model
        for module in (explain, problems, studies, surface, train)
        for route in module.router.routes
    }
    tried = 0
    for path, methods in app.openapi()["paths"].items():
        content = methods.get("post", {}).get("requestBody", {}).get("content", {})
        if path in models and "application/json" in content:
            (example,) = content["application/json"]["schema"]["examples"]
            reply = client.post(path, json=example)
            assert reply.status_code == 200, path
            if models[path]:
                adapter = TypeAdapter(models[path])
                assert (
                    adapter.dump_python(adapter.validate_json(reply.content), mode="json")
                    == reply.json()
                ), path
            tried += 1
    assert tried >= 15


def test_the_docs_page_loads_nothing_from_elsewhere(client):
    addresses = re.findall(r'(?:src|href)="([^"]+)"', client.get("/docs").text)
    assert len(addresses) >= 2
    for address in addresses:
        assert address.startswith("/")
        assert client.get(address).status_code == 200
