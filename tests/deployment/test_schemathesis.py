"""Requests made up from the OpenAPI document, valid and invalid, for every operation."""

import subprocess
import sys

from tests.rooms.hall import Hall
from tests.serving import Server

CHECKS = ",".join(
    [
        "not_a_server_error",
        *(f"{it}_conformance" for it in ("response_schema", "content_type", "status_code")),
    ]
)


def test_no_request_breaks_the_server(tmp_path, request):
    with Server(max_work=2e8, max_resolution=64) as server, Hall(server.url) as hall:
        member = hall.join("fox")
        # A real room gets it past the door. Deleting, and the endless stream, are tested apart.
        (tmp_path / "schemathesis.toml").write_text(
            f"""
            headers = {{ Authorization = "Bearer {hall.presenter.token}" }}
            parameters = {{ "path.code" = "{hall.code}" }}
            [[operations]]
            include-path-regex = "/(runs|votes)$"
            headers = {{ Authorization = "Bearer {member.token}" }}
            [[operations]]
            include-name-regex = "/events$|^DELETE .*(code|member).$"
            headers = {{ Authorization = "Bearer wrong" }}
            """
        )
        count = request.config.option.requests
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
        command += [f"--checks={CHECKS}", "--phases=examples,fuzzing", f"--max-examples={count}"]
        command += ["--seed=1", "--request-timeout=30", "--suppress-health-check=all"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        print(done.stdout)
        assert done.returncode == 0, done.stdout + done.stderr
        assert "Tested: " in done.stdout
        assert "Traceback" not in server.log
