#!/usr/bin/env bash
# Builds the Dockerfile with buildah and runs the image, on a machine with no container engine.
# Run it as root, on Debian, with buildah and debootstrap installed. It leaves nothing behind.
#   ROOTFS=folder   reuse a base made by the debootstrap line below
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
chmod 755 "$work"
server=""
trap '[ -z "$server" ] || kill "$server"; wait; rm -rf "$work"' EXIT
export BUILDAH_ISOLATION=chroot
tool=(buildah --storage-driver vfs --root "$work/images" --runroot "$work/run")
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')

echo "== A base image, from Debian's packages"
rootfs=${ROOTFS:-$work/rootfs}
[ -d "$rootfs" ] || debootstrap --variant=minbase \
  --include=python3,python3-pip,python3-venv,ca-certificates bookworm "$rootfs" >/dev/null
certificates=/etc/ssl/certs/ca-certificates.crt
base=$("${tool[@]}" from scratch)
"${tool[@]}" add --quiet "$base" "$rootfs" /
"${tool[@]}" add --quiet "$base" "$certificates" "$certificates"
"${tool[@]}" config --env PIP_CERT="$certificates" --env PATH=/usr/sbin:/usr/bin:/sbin:/bin "$base"
"${tool[@]}" commit --quiet --rm "$base" localhost/base >/dev/null

echo "== The build"
"${tool[@]}" build --quiet --format docker --pull-never --build-arg BASE=localhost/base \
  --tag localhost/error-surface . >/dev/null
setting() { # prints a list from the image's configuration, one entry a line
  "${tool[@]}" inspect --type image --format "{{range .Docker.Config.$1}}{{println .}}{{end}}" \
    localhost/error-surface | sed '/^$/d'
}
mapfile -t entry < <(setting Entrypoint)
mapfile -t health < <(setting Healthcheck.Test | tail -n +2)
container=$("${tool[@]}" from --pull-never localhost/error-surface)
# buildah gives the image's VOLUME a folder that outlasts each run. This one is for the process id.
install -d -o 10001 "$work/shared"
inside=("${tool[@]}" run --volume "$work/shared:/mnt")

start() { # the arguments are options for buildah run
  "${inside[@]}" "$@" "$container" -- sh -c 'echo $$ >/mnt/pid; exec "$@"' sh \
    "${entry[@]}" --host 127.0.0.1 --port "$port" >"$work/log" 2>&1 &
  runner=$!
  for _ in $(seq 600); do
    if grep -q "is ready" "$work/log"; then server=$(cat "$work/shared/pid"); return; fi
    sleep 0.5
  done
  cat "$work/log"; exit 1
}
stop() { kill -TERM "$server"; server=""; wait "$runner"; }
call() { curl -sS --fail-with-body -H 'Content-Type: application/json' "http://127.0.0.1:$port$1" "${@:2}"; }
field() { python3 -c "import json, sys; print(json.load(sys.stdin)$1)"; }

echo "== It is not root, and is healthy"
start
[ "$(ps -o uid= -p "$server")" -eq 10001 ]
"${inside[@]}" "$container" -- "${health[@]//8000/$port}"

echo "== It serves the pages, the lessons and a room"
for page in / /lessons /workshop /join /docs /static/lab.js; do call "$page" >/dev/null; done
[ "$(call /api/lessons | field '["lessons"].__len__()')" = "$(find app/lessons -name '*.toml' | wc -l)" ]
experiment=$(call /api/presets | python3 -c 'import json, sys; print(json.dumps(json.load(sys.stdin)[0]["experiment"]))')
room=$(call /api/rooms -d "{\"experiment\": $experiment}")
code=$(field '["code"]' <<<"$room")
member="Authorization: Bearer $(call "/api/rooms/$code/members" -d '{"name": "fox"}' | field '["token"]')"
call "/api/rooms/$code/runs" -H "$member" -d '{"start": [1.2, -2.3]}' >/dev/null

echo "== SIGTERM ends it with status 0, and ends an open stream properly. It never had to compile"
call "/api/rooms/$code/events" -N -H "$member" >"$work/events" &
stream=$!
until [ -s "$work/events" ]; do sleep 0.1; done
stop
wait "$stream"
[ "$(grep -c Compiling "$work/log")" = 0 ]

expect_room_and_run() {
  [ "$(call "/api/rooms/$code" -H "$member" | field '["runs"][0]["status"]')" = local_minimum ]
  [ "$(call /api/train -d "$experiment" | field '["outcome"]["better"]["loss"].__round__(12)')" = 0.038296725026 ]
}

echo "== With nothing writable but the volume, it does not compile, and its rooms take members"
# buildah has no --read-only, so each folder that the user could write is mounted on itself as such.
root=$("${tool[@]}" mount "$container")
read_only=()
while read -r folder; do read_only+=(--volume "$root/$folder:/$folder:ro"); done < <(
  find "$root" -path "$root/data" -prune -o -type d \( -uid 10001 -o -perm -o+w \) -prune -printf '%P\n'
)
"${inside[@]}" "${read_only[@]}" "$container" -- sh -c '! touch /tmp/file && ! touch ~/file' 2>/dev/null
start "${read_only[@]}"
expect_room_and_run
call "/api/rooms/$code/members" -d '{"name": "owl"}' >/dev/null
stop
[ "$(grep -c Compiling "$work/log")" = 0 ]

echo "== The same on a plain x86-64 processor, where it compiles again"
start "${read_only[@]}" --env NUMBA_CPU_NAME=generic
expect_room_and_run
stop
grep -q Compiling "$work/log"
echo "The image works."
